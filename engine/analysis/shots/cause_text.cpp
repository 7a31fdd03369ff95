// The sentences for each cause. Their sizes are measured across the step that ended the dispute.
#include <fmt/core.h>

#include "engine/analysis/shots/explanation.h"
#include "engine/analysis/shots/join.h"
#include "engine/model/outline.h"

namespace tickscope {
namespace {

class Teller {
 public:
  Teller(const Sides& sides, const Diagnosis& diagnosis, Outcome outcome, BodyId target)
      : sides_(sides),
        diagnosis_(diagnosis),
        denied_(outcome == Outcome::denied),
        target_(target),
        hitting_(denied_ ? diagnosis.after : diagnosis.before),
        missing_(denied_ ? diagnosis.before : diagnosis.after),
        part_(denied_ && missing_.call.body == target ? sides.claim->part : ""),
        gap_(missing_.query.gap_to(missing_.world, target, part_)),
        culprit_(culprit()),
        name_(sides.label(culprit_)),
        tested_(diagnosis.before.world.find(culprit_)),
        drawn_(diagnosis.after.world.find(culprit_)),
        noun_(sides.tested.noun()),
        symptom_{.subject = name_, .kin = kin(), .size = both_placed() ? shift() : 0} {}

  CauseStory tell() {
    std::string told = text();
    return {std::move(told), symptom_};
  }

 private:
  using Form = Symptom::Form;

  std::string text() {
    switch (diagnosis_.cause) {
      case Cause::clamped: return cut("the maximum rewind is", sides_.test.policy.max_rewind_ms);
      case Cause::history_gap: return cut("the server's history holds only", sides_.test.policy.history_ms);
      case Cause::rewind_time: return rewind_time();
      case Cause::lifecycle: return also_late() + lifecycle() + so();
      case Cause::not_rewound: return also_late() + not_rewound() + so();
      case Cause::shape: return also_late() + (only_ranked_otherwise() ? ranking() : shape() + so());
      case Cause::client_path: return also_late() + client_path() + so();
      case Cause::ray: return also_late() + ray();
      default: return unexplained();
    }
  }

  Symptom::Kin kin() const {
    const BodyRef body = sides_.past.definition(culprit_, sides_.rewind.used_ms);
    const BodyDef* shooter = sides_.past.present().def_of(sides_.shot.shooter);
    if (body && shooter != nullptr && !body->team.name.empty() && body->team == shooter->team)
      return Symptom::Kin::teammate;
    return body && body->kind == BodyKind::kinematic ? Symptom::Kin::kinematic : Symptom::Kin::other;
  }

  /// The body whose change mattered: the target, unless the ray reaches it both times and another is in
  /// front.
  BodyId culprit() const {
    if (!denied_ && hitting_.call.body && hitting_.call.body != target_) return *hitting_.call.body;
    return gap_ == 0.0 && missing_.call.body ? *missing_.call.body : target_;
  }

  std::string size(double length) const { return length_text(length, sides_.past.header()); }
  bool both_placed() const {
    return tested_ != nullptr && drawn_ != nullptr && is_finite(tested_->pose) && is_finite(drawn_->pose);
  }
  double shift() const { return length(widen(tested_->pose.position) - widen(drawn_->pose.position)); }
  double turn() const { return std::abs(shorter_arc(tested_->pose.angle, drawn_->pose.angle)); }
  bool mostly_turned() const { return turn() * tested_->reach > 4 * shift(); }
  std::string apart() const { return mostly_turned() ? degrees_text(turn()) : size(shift()); }
  /// Follows a name, which may itself end in a number.
  std::string placed() const { return (mostly_turned() ? "at an angle " : "at a spot ") + apart(); }

  /// The end of a sentence about the culprit: what that did to the shot.
  std::string so() const {
    const std::string target = sides_.label(target_);
    if (culprit_ != target_) {
      if (denied_ || hitting_.call.body != target_) return ", so on the server it was in the way.";
      return fmt::format(", so on the server it did not shield {}.", target);
    }
    if (!gap_) return ".";
    if (denied_ && missing_.call.body == target_ && !missing_.call.part.empty())
      return fmt::format(", so the ray met its {} {}.", missing_.call.part,
                         *gap_ == 0 ? "first" : fmt::format("and passed its {} by {}", part_, size(*gap_)));
    if (*gap_ == 0) return ".";
    if (denied_) return fmt::format(", so the {} missed by {}.", noun_, size(*gap_));
    return fmt::format(", so the server hit it with a {} that would have missed by {}.", noun_, size(*gap_));
  }

  std::string also_late() const {
    const double off_ms = sides_.rewind.used_ms - sides_.client_ms;
    // With neither a view time nor an interpolation delay, the right time is not known.
    if (std::abs(off_ms) < 1 || (!sides_.view_ms && sides_.shot.unlogged.interp_ms)) return "";
    return fmt::format("The server rewound {} too {}, but would disagree even at the right time. ",
                       duration_text(off_ms), off_ms > 0 ? "little" : "far");
  }

  /// What happened to the culprit between the two times.
  std::string meanwhile() const {
    const bool late = diagnosis_.before.time_ms > diagnosis_.after.time_ms;
    if (tested_ == nullptr || drawn_ == nullptr)
      return fmt::format("In that time {} {}", name_,
                         (tested_ == nullptr) == late ? "despawned" : "spawned") +
             so();
    if (!both_placed()) return fmt::format("In that time the pose of {} was not finite", name_) + so();
    const auto then = sides_.past.around(std::max(diagnosis_.before.time_ms, diagnosis_.after.time_ms)).from;
    const LayoutBody* body = then->layout->find(culprit_);
    const Tick earlier = sides_.past.tick_at(std::min(diagnosis_.before.time_ms, diagnosis_.after.time_ms));
    std::string change = (mostly_turned() ? "turned " : "moved ") + apart();
    if (body != nullptr && body->jumped > earlier)
      change = fmt::format("{} {} away", body->born > earlier ? "respawned" : "teleported", size(shift()));
    if (!sides_.past.same_hitboxes(tested_->def->shapes, drawn_->def->shapes))
      change =
          (sides_.past.same_place(*tested_, drawn_->pose) ? "" : change + " and ") + "changed its hitboxes";
    return fmt::format("In that time {} {}", name_, change) + so();
  }

  std::string cut(const char* limit, double limit_ms) const {
    return fmt::format("The shot needed a rewind of {}, but {} {}, so it fell {} short. {}",
                       duration_text(sides_.past.now_ms() - sides_.rewind.requested_ms), limit,
                       duration_text(limit_ms),
                       duration_text(sides_.rewind.used_ms - sides_.rewind.requested_ms), meanwhile());
  }

  std::string rewind_time() const {
    const Shot& shot = sides_.shot;
    const double off_ms = sides_.rewind.used_ms - sides_.client_ms;
    if (sides_.client_ms_is_nearest_fit) {
      return fmt::format(
          "The server rewound to another moment than the shooter drew, by {} or more; log "
          "`view_ms` to tell how much. {}",
          duration_text(off_ms), meanwhile());
    }
    const auto is = [&](double error_ms, double ms) { return ms > 2 && std::abs(error_ms - ms) < 0.5; };
    std::string hint;
    if (is(off_ms, sides_.past.now_ms() - sides_.client_ms)) {
      hint = ": it did not rewind at all";
    } else if (is(std::abs(off_ms), sides_.past.header().tick_ms())) {
      hint = ", which is one tick";
    } else if (is(off_ms, shot.rtt_ms / 2)) {
      hint = ", which is half the round trip";
    } else if (sides_.test.policy.time == TimeSource::view &&
               std::abs(sides_.client_ms - full_rtt_ms(shot, sides_.past.now_ms())) >
                   sides_.test.policy.tolerance_ms) {
      hint = ": the claimed view time was outside its tolerance";
    }
    // A clamp that was taken away first leaves only the rest of the error to this step.
    const double rest_ms = diagnosis_.before.time_ms - diagnosis_.after.time_ms;
    if (diagnosis_.before.time_ms != sides_.rewind.used_ms) {
      return fmt::format("Even unclamped, the server would have rewound {} too {}. {}",
                         duration_text(rest_ms), rest_ms > 0 ? "little" : "far", meanwhile());
    }
    return fmt::format("The server rewound {} too {}{}. {}", duration_text(off_ms),
                       off_ms > 0 ? "little" : "far", hint, meanwhile());
  }

  /// A clause on how long the culprit had been gone at that time, or nothing if it had yet to spawn.
  std::string since_despawn(double time_ms) const {
    const Past& past = sides_.past;
    const auto last = past.last_with(culprit_, past.tick_at(time_ms));
    if (!last) return "";
    return fmt::format(", {} after it had despawned",
                       duration_text(time_ms - past.recording().time_ms(last->tick + 1)));
  }

  std::string lifecycle() {
    const auto found = diagnosis_.crossings.find(culprit_);
    const Crossing crossing = found != diagnosis_.crossings.end() ? found->second : Crossing::none;
    const std::string off =
        both_placed() ? fmt::format(", which put it {} from where it was", size(shift())) : "";
    const bool has_gone = sides_.past.present().def_of(culprit_) == nullptr;
    symptom_.form = crossing != Crossing::dropped ? Form::old_life : has_gone ? Form::gone : Form::other;
    if (symptom_.form == Form::gone)
      return fmt::format("{} had gone when the shot arrived, and the server left it out", name_);
    switch (crossing) {
      case Crossing::not_alive:
        return fmt::format("The server tested {} at a time when it did not exist{}", name_,
                           since_despawn(sides_.rewind.used_ms));
      case Crossing::blend:
        return fmt::format("The server blended {} across a respawn or teleport{}", name_, off);
      case Crossing::dropped:
        return fmt::format("The server's history had lost {} over a spawn, death or teleport", name_);
      default:
        return fmt::format("The server tested {} at a pose from the other side of a respawn or teleport{}",
                           name_, off);
    }
  }

  std::string not_rewound() {
    const BodyState* now = sides_.past.present().state_of(culprit_);
    if (tested_ == nullptr) return fmt::format("The server left out {}, which existed at that time", name_);
    if (drawn_ == nullptr)
      return fmt::format("The server did not rewind {}, which did not exist at that time", name_);
    if (!both_placed()) return fmt::format("The pose of {} was not finite on one side", name_);
    if (sides_.past.same_place(*tested_, drawn_->pose))
      return fmt::format("The server did not rewind {}: it tested its present hitboxes", name_);
    if (now != nullptr && sides_.past.same_place(*tested_, now->pose)) {
      symptom_.form = Form::present_pose;
      return fmt::format("The server did not rewind {}: it tested its present pose, {} from where it was",
                         name_, apart());
    }
    return fmt::format("The server tested {} {} from where the recording has it at that time", name_,
                       placed());
  }

  std::string extent(const Target& target) const {
    Bounds bounds;
    add_to_bounds(bounds, target.def->shapes, {});
    return bounds.empty() ? "none" : fmt::format("{} by {}", size(bounds.size().x), size(bounds.size().y));
  }

  /// For two sides whose hitboxes are the same, and which rank them differently.
  std::string ranking() {
    const bool by_client =
        !sides_.aimed.rules.parts.empty() && sides_.aimed.rules.parts[0] == sides_.claim->part;
    symptom_.form = by_client ? Form::client_ranks : Form::server_ranks;
    symptom_.subject = by_client ? sides_.claim->part : diagnosis_.before.call.part;
    return fmt::format(
        "The ray passes through both. The {} ranks the {} above the {} around it, and here the {} took the "
        "nearest "
        "surface. A policy can rank parts too: try --parts {}.",
        by_client ? "client" : "server", symptom_.subject,
        by_client ? diagnosis_.before.call.part : sides_.claim->part, by_client ? "server" : "client",
        symptom_.subject);
  }

  bool only_ranked_otherwise() const {
    return diagnosis_.before.query.rules.parts != diagnosis_.after.query.rules.parts && both_placed() &&
           sides_.past.same_hitboxes(tested_->def->shapes, drawn_->def->shapes);
  }

  std::string shape() {
    std::string text = fmt::format("The two sides used different hitboxes for {}", name_);
    if (tested_ == nullptr || drawn_ == nullptr) return text;
    const BodyDef* now = sides_.past.present().def_of(culprit_);
    const BodyRef then = sides_.past.definition(culprit_, sides_.rewind.used_ms);
    if (now != nullptr && sides_.past.same_hitboxes(now->shapes, tested_->def->shapes) &&
        !sides_.past.same_hitboxes(now->shapes, then->shapes)) {
      symptom_.form = Form::present_shapes;
      text = fmt::format("The server rewound {} but kept its present hitboxes", name_);
    }
    if (extent(*tested_) == extent(*drawn_)) return text;
    return fmt::format("{} ({}, where the shooter saw {})", text, extent(*tested_), extent(*drawn_));
  }

  std::string client_path() const {
    if (tested_ == nullptr)
      return fmt::format("The shooter's client drew {} when the server did not have it{}", name_,
                         since_despawn(sides_.client_ms));
    if (!both_placed()) return fmt::format("The shooter's client was not drawing {}", name_);
    return fmt::format("The shooter's client drew {} {} from where the server had it at that moment", name_,
                       placed());
  }

  /// How the server's attack differs from the shooter's, as a clause.
  std::string ray_difference() {
    const AttackQuery& tested = diagnosis_.before.query;
    const AttackQuery& aimed = diagnosis_.after.query;
    const Ray& server = tested.ray;
    const Ray& client = aimed.ray;
    const double moved = length(server.origin - client.origin);
    const double turned = std::abs(
        std::atan2(cross(server.direction, client.direction), dot(server.direction, client.direction)));
    const double distance = tested_ != nullptr ? length(widen(tested_->pose.position) - client.origin) : 1;
    std::string how;
    double largest = -1;
    const auto add = [&](Form form, double effect, const std::string& clause) {
      how += (how.empty() ? "" : " and ") + clause;
      if (effect > largest) std::tie(symptom_.form, largest) = std::pair(form, effect);
    };
    if (moved > 0) add(Form::origin, moved, fmt::format("started {} from the shooter's", size(moved)));
    if (turned > 1e-6)
      add(Form::direction, turned * distance,
          fmt::format("pointed {} off{}", degrees_text(turned), how.empty() ? " the shooter's" : ""));
    // A range that ends at the cursor differs a little on every shot, and seldom matters.
    if (tested.area == nullptr &&
        std::min(server.range, client.range) < distance + (tested_ != nullptr ? tested_->reach : 0) &&
        server.range != client.range) {
      add(Form::size, std::abs(server.range - client.range),
          fmt::format("reached {} where the shooter's reached {}", size(server.range), size(client.range)));
    }
    if (tested.area == nullptr && server.radius != client.radius) {
      add(Form::size, std::abs(server.radius - client.radius),
          fmt::format("was {} wide where the shooter's was {}", size(2 * server.radius),
                      size(2 * client.radius)));
    }
    if (tested.area != aimed.area) add(Form::size, distance, "had another shape than the shooter's");
    const bool left_out = tested_ != nullptr && (server.tests(*tested_->def) != client.tests(*tested_->def) ||
                                                 tested.rules.passed_team != aimed.rules.passed_team);
    if (how.empty() || left_out)
      add(Form::filter, 1e30, "passed through other bodies or shapes than the shooter's");
    symptom_.size = symptom_.form == Form::direction ? turned : moved;
    return how;
  }

  std::string ray() {
    const std::string how = fmt::format("The server's {} {}", noun_, ray_difference());
    if (culprit_ == target_)
      return how + (denied_ || !(gap_ > 0.0)
                        ? so()
                        : fmt::format(", and the shooter's own missed by {}.", size(*gap_)));
    return fmt::format("{}, so it {} {}.", how,
                       diagnosis_.before.call.body == culprit_ ? "ran into" : "got past", name_);
  }

  /// Whether the target's pose depends on how the client blends its snapshots.
  bool target_was_moving() const {
    const Target* drawn = sides_.client.find(target_);
    return drawn == nullptr || std::ranges::any_of(std::array{-100.0, 100.0}, [&](double off_ms) {
             const std::optional<Pose> pose = sides_.past.around(sides_.client_ms + off_ms).pose_of(target_);
             return !pose || !sides_.past.same_place(*drawn, *pose);
           });
  }

  /// What the client has not logged that could explain it.
  std::string wanted_fields() const {
    const ShotSide& client = *sides_.shot.client;
    if (sides_.shot.join && !sides_.shot.join->peer.empty()) return "";
    std::vector<const char*> fields;
    if (!client.direction) fields.push_back("client.direction");
    if (!client.origin) fields.push_back("client.origin");
    if (client.poses.empty() && target_was_moving()) fields.push_back("client.poses");
    if (fields.empty() && client.poses.empty()) fields.push_back("client.poses");
    if (fields.empty() && client.shapes.empty()) fields.push_back("client.shapes");
    std::string text;
    for (std::size_t i = 0; i < fields.size(); ++i)
      text.append(i == 0 ? "" : i + 1 == fields.size() ? " and " : ", ").append(fields[i]);
    return text;
  }

  std::string unexplained() {
    symptom_ = {};
    const Attempt& last = diagnosis_.after;
    if (const Target* target = part_.empty() ? nullptr : last.world.find(target_)) {
      const std::vector<Shape>& shapes = target->def->shapes;
      if (std::ranges::find(shapes, part_, &Shape::part) == shapes.end())
        return fmt::format(R"(No shape of {} has the part "{}"; check how each side spells it.)",
                           sides_.label(target_), part_);
    }
    const std::optional<double> gap = last.query.gap_to(last.world, target_, part_);
    const std::string result =
        denied_ && gap > 0.0 ? fmt::format("misses {} by {}", call_text(sides_, {target_, part_}), size(*gap))
                             : "hits " + call_text(sides_, last.call);
    symptom_.subject = wanted_fields();
    return fmt::format(
        "Nothing recorded explains it: on all that is logged of the shooter's side, the {} {}.{}", noun_,
        result, symptom_.subject.empty() ? "" : fmt::format(" Log {} to tell why.", symptom_.subject));
  }

  const Sides& sides_;
  const Diagnosis& diagnosis_;
  bool denied_;
  BodyId target_;
  const Attempt& hitting_;  ///< The one of the two in which the disputed hit happens.
  const Attempt& missing_;
  std::string part_;  ///< The part claimed, if the dispute is only over that.
  std::optional<double> gap_;
  BodyId culprit_;
  std::string name_;
  const Target* tested_;  ///< The culprit before the step, and after it. Either may be null.
  const Target* drawn_;
  const char* noun_;
  Symptom symptom_;
};

}  // namespace

CauseStory cause_story(const Sides& sides, const Diagnosis& diagnosis, Outcome outcome, BodyId target) {
  if (diagnosis.cause == Cause::server_query) return query_story(sides, diagnosis.after);
  return Teller(sides, diagnosis, outcome, target).tell();
}

}  // namespace tickscope
