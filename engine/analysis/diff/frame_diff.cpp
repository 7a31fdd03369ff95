#include "engine/analysis/diff/frame_diff.h"

#include "engine/analysis/diff/field_diff.h"
#include "engine/format/json/record_json.h"

namespace tickscope {
namespace {

std::string shapes_as_json(const std::vector<Shape>& shapes) {
  JsonWriter out;
  write(out, shapes);
  return out.text();
}

/// A pose that was blended has no velocity, has been rounded again, and may be a whole turn out.
std::optional<Difference> blended_difference(BodyState a, const BodyState& b, double tolerance) {
  a.flags |= BodyState::no_velocity;
  const auto settle = [&](float& own, float other, double apart) {
    if (std::abs(apart) <= tolerance + 1e-6 * std::max(std::abs(other), 1.0F)) own = other;
  };
  settle(a.pose.angle, b.pose.angle, shorter_arc(a.pose.angle, b.pose.angle));
  BodyState near_b = a;
  for (const auto axis : {&Vec2::x, &Vec2::y})
    settle(near_b.pose.position.*axis, b.pose.position.*axis, a.pose.position.*axis - b.pose.position.*axis);
  return state_difference(near_b.pose.position == b.pose.position ? near_b : a, b, tolerance);
}

class RunWalker {
 public:
  RunWalker(const Pairing& pairing, const DiffOptions& options, Comparison& result)
      : pairing_(&pairing),
        options_(&options),
        result_(&result),
        pairs_(pairing.a().ids(), pairing.b().ids()),
        fields_(pairing, options, result.only_shared) {}

  /// False once nothing more can be learnt.
  bool take(const Instant& a, const Instant& b) {
    a_ = &a;
    b_ = &b;
    if (a.frame.lost || b.frame.lost) {
      note_loss();
      return true;
    }
    const std::optional<RunDifference> motion = first_in_motion();
    std::optional<RunDifference> field = has_field_ || one_lost_ ? std::nullopt : first_in_fields();
    // Within a tick a pose comes first, then a field, and last the hash, which names nothing.
    if (motion) {
      add(*motion);
      return false;
    }
    has_field_ = has_field_ || field.has_value();
    if (field) add(std::move(*field));
    if (!lesser_) lesser_ = first_in_shapes();
    if (!result_->difference) compare_hashes();
    return true;
  }

  void finish() {
    if (!result_->difference) result_->difference = lesser_;
  }

 private:
  using Kind = RunDifference::Kind;

  void add(RunDifference found) {
    if (result_->difference) {
      result_->later.push_back(std::move(found));
    } else {
      result_->difference = std::move(found);
    }
  }

  RunDifference placed(Difference found, Kind kind, std::optional<Key> id = std::nullopt) const {
    found.tick = a_->frame.tick;
    const auto number = id ? pairing_->a().ids().find(*id) : std::nullopt;
    found.body = number ? std::optional(BodyId{*number}) : std::nullopt;
    return {std::move(found), kind, b_->frame.tick, std::move(id)};
  }

  Key id_at(const BodySlots& slots) const {
    return slots.a ? pairing_->a().ids().written(raw(a_->frame.bodies()[*slots.a].id))
                   : pairing_->b().ids().written(raw(b_->frame.bodies()[*slots.b].id));
  }

  static Difference in_flags(const char* field, bool a, bool b) {
    return {.field = field, .a = a ? "true" : "false", .b = b ? "true" : "false"};
  }

  void note_loss() {
    const bool both = a_->frame.lost && b_->frame.lost;
    if (both && !result_->both_lost) result_->both_lost = a_->frame.tick;
    if (!both && !lesser_) lesser_ = placed(in_flags("lost", a_->frame.lost, b_->frame.lost), Kind::lost);
    // Its fields may have been set in what is lost.
    one_lost_ = one_lost_ || !both;
  }

  /// Whether the body spawns, despawns or teleports between the two ticks that the moment lies between. It
  /// may then be on either side of that.
  bool jumps_meanwhile(const BodySlots& slots) const {
    const Instant& between = a_->next ? *a_ : *b_;
    if (!between.next) return false;
    const auto number = (a_->next ? pairing_->a() : pairing_->b()).ids().find(id_at(slots));
    if (!number) return false;
    const LayoutBody* before = between.frame.layout->find(BodyId{*number});
    const LayoutBody* after = between.next->layout->find(BodyId{*number});
    return before != nullptr && after != nullptr ? before->jumped != after->jumped : before != after;
  }

  std::optional<RunDifference> first_in_motion() {
    const bool blended = a_->next || b_->next;
    for (const BodySlots& slots : pairs_.of(a_->frame, b_->frame)) {
      std::optional<Difference> found;
      if (slots.a && slots.b) {
        const BodyState& in_a = a_->frame.states[*slots.a];
        const BodyState& in_b = b_->frame.states[*slots.b];
        if (in_a == in_b) continue;
        found = blended ? blended_difference(in_a, in_b, options_->tolerance)
                        : state_difference(in_a, in_b, options_->tolerance);
        if (!found && options_->tolerance > 0) tolerated_ = tolerated_ || state_difference(in_a, in_b, 0);
      } else if (!result_->only_shared) {
        found = in_flags("exists", slots.a.has_value(), slots.b.has_value());
      }
      if (found && !jumps_meanwhile(slots)) return placed(std::move(*found), Kind::motion, id_at(slots));
    }
    return std::nullopt;
  }

  std::optional<RunDifference> first_in_fields() {
    const std::optional<Difference> found = fields_.at(*a_, *b_);
    if (!found) return std::nullopt;
    return placed(*found, Kind::field,
                  found->body ? std::optional(pairing_->a().ids().written(raw(*found->body))) : std::nullopt);
  }

  std::optional<RunDifference> first_in_shapes() {
    // Between two ticks, a body may have either's shapes.
    const auto changes = [](const Instant& side) {
      return side.next && side.next->layout != side.frame.layout;
    };
    const std::pair layouts{a_->frame.layout, b_->frame.layout};
    if (changes(*a_) || changes(*b_) || std::exchange(shapes_compared_, layouts) == layouts)
      return std::nullopt;
    for (const BodySlots& slots : pairs_.of(a_->frame, b_->frame)) {
      if (!slots.a || !slots.b) continue;
      const std::vector<Shape>& in_a = a_->frame.bodies()[*slots.a].def->shapes;
      const std::vector<Shape>& in_b = b_->frame.bodies()[*slots.b].def->shapes;
      if (in_a == in_b) continue;
      if (auto found =
              json_difference(shapes_as_json(in_a), shapes_as_json(in_b), "shapes", options_->tolerance))
        return placed(std::move(*found), Kind::shapes, id_at(slots));
    }
    return std::nullopt;
  }

  void compare_hashes() {
    // A replay's hash is Tickscope's and a capture's is its game's, so the two cannot be compared. Nor can
    // any once something that it may cover has been let pass.
    const bool replays = pairing_->a().header().replayable();
    if (replays != pairing_->b().header().replayable() || pairing_->by_time() || result_->only_shared ||
        options_->ignored.contains("hash") || tolerated_ || fields_.passed_unequal() ||
        (replays && (options_->tolerance > 0 || lesser_)))
      return;
    if (lesser_ && lesser_->kind == Kind::shapes) return;  // That says more.
    if (a_->frame.hash == b_->frame.hash && a_->frame.extra == b_->frame.extra) return;
    const std::optional<std::string> in_a = logged_hash(a_->frame);
    const std::optional<std::string> in_b = logged_hash(b_->frame);
    if (!in_a || !in_b || in_a == in_b) return;
    // In a replay the inputs already tell where it began, and the motion names a body.
    (replays ? lesser_ : result_->difference) = placed(
        {.field = "hash", .a = JsonWriter().value(*in_a).text(), .b = JsonWriter().value(*in_b).text()},
        Kind::hash);
  }

  const Pairing* pairing_;
  const DiffOptions* options_;
  Comparison* result_;
  BodyPairs pairs_;
  FieldDiff fields_;
  const Instant* a_ = nullptr;
  const Instant* b_ = nullptr;
  std::optional<RunDifference> lesser_;  ///< It is reported only if there is no other.
  std::pair<LayoutRef, LayoutRef> shapes_compared_;
  bool has_field_ = false;
  bool one_lost_ = false;
  bool tolerated_ = false;
};

}  // namespace

void compare_frames(const Pairing& pairing, const DiffOptions& options, Comparison& result,
                    Progress& progress) {
  RunWalker walker(pairing, options, result);
  pairing.walk(progress, [&](const Instant& a, const Instant& b) { return walker.take(a, b); });
  walker.finish();
}

}  // namespace tickscope
