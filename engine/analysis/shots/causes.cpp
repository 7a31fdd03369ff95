#include "engine/analysis/shots/causes.h"

#include <set>

namespace tickscope {
namespace {

/// Times that are logged to three decimals, or on the Unix clock, are the same within this.
constexpr double same_time_ms = 0.002;

/// What still sets the server's world apart from the client's.
class Differences {
 public:
  explicit Differences(const Sides& sides) : sides_(sides), time_ms_(sides.rewind.used_ms) {
    if (!sides.is_reported) return;
    const Moment recorded = sides.past.at(time_ms_);
    for (const BodyRow& row : sides.test.side.poses) {
      const Target* target = recorded.find(row.id);
      const BodyState* now = sides.past.present().state_of(row.id);
      bool matches = target != nullptr && sides.past.same_place(*target, row.state.pose);
      if (matches && pinned(row.id)) {
        // What the server logged outranks the mark, if it shows that the body was rewound after all.
        matches = !sides.past.same_place(*target, now->pose);
        if (matches) unpinned_.insert(row.id);
      }
      (matches ? matching_poses_ : stray_poses_)[row.id] = row.state.pose;
    }
    for (const BodyShapes& logged : sides.test.side.shapes) {
      const Target* target = recorded.find(logged.id);
      const BodyDef* def = pinned(logged.id)   ? sides.past.present().def_of(logged.id)
                           : target != nullptr ? target->def.get()
                                               : nullptr;
      const bool matches = def != nullptr && sides.past.same_hitboxes(def->shapes, logged.shapes);
      (matches ? matching_shapes_ : stray_shapes_).push_back(&logged);
    }
    for (const BodyId id : sides.test.side.absent) {
      if (recorded.find(id) != nullptr || pinned(id)) absent_.push_back(id);
    }
  }

  /// Takes away the difference that `cause` names. False if it is plainly not there.
  bool take_away(Cause cause, std::map<BodyId, Crossing>& crossings) {
    const Rewind& rewind = sides_.rewind;
    const std::optional<ShotSide>& client = sides_.shot.client;
    switch (cause) {
      case Cause::clamped: return rewind.clamp == Clamp::max_rewind && move_to(rewind.requested_ms);
      case Cause::history_gap: return rewind.clamp == Clamp::history && move_to(rewind.requested_ms);
      case Cause::rewind_time: return move_to(sides_.client_ms);
      case Cause::lifecycle: return drop_crossings(crossings);
      case Cause::not_rewound:
        std::erase_if(matching_shapes_, [&](const BodyShapes* logged) { return pinned(logged->id); });
        stray_poses_.clear();
        absent_.clear();
        pins_ = false;
        return true;
      case Cause::shape: stray_shapes_.clear(); return client_shapes_ = true;
      case Cause::client_path: return client_poses_ = !client->poses.empty() || !client->absent.empty();
      case Cause::ray: return client_ray_ = true;
      default: return false;
    }
  }

  Attempt attempt() const {
    Attempt made{pins_ ? sides_.past.rewound_to(time_ms_) : sides_.past.at(time_ms_),
                 client_ray_ ? sides_.aimed : server_query(sides_.shot, sides_.test.rules.mended()),
                 time_ms_};
    if (client_shapes_) made.query.rules.parts = sides_.aimed.rules.parts;
    Moment& world = made.world;
    const ShotSide& client = *sides_.shot.client;
    if (pins_ && !unpinned_.empty()) {
      const Moment recorded = sides_.past.at(time_ms_);
      for (const BodyId id : unpinned_) {
        world.remove(id);
        if (const Target* target = recorded.find(id)) world.put(*target);
      }
    }
    for (const auto& [id, pose] : matching_poses_) place(world, id, pose, sides_.server);
    for (const auto& [id, pose] : stray_poses_) place(world, id, pose, sides_.server);
    for (const BodyId id : absent_) world.remove(id);
    if (client_poses_) {
      for (const BodyRow& row : client.poses) place(world, row.id, row.state.pose, sides_.client);
      for (const BodyId id : client.absent) world.remove(id);
    }
    for (const BodyShapes* logged : matching_shapes_) world.reshape(logged->id, logged->shapes);
    for (const BodyShapes* logged : stray_shapes_) world.reshape(logged->id, logged->shapes);
    if (client_shapes_) {
      for (const BodyShapes& logged : client.shapes) world.reshape(logged.id, logged.shapes);
    }
    made.call = sides_.narrowed(made.query.calls_in(world));
    return made;
  }

 private:
  bool pinned(BodyId id) const {
    const BodyDef* def = sides_.past.present().def_of(id);
    return def != nullptr && !def->rewind && !unpinned_.contains(id);
  }

  bool move_to(double time_ms) {
    if (std::abs(time_ms - time_ms_) <= same_time_ms) return false;
    time_ms_ = time_ms;
    matching_poses_.clear();
    std::erase_if(matching_shapes_, [&](const BodyShapes* logged) { return !pinned(logged->id); });
    return true;
  }

  bool drop_crossings(std::map<BodyId, Crossing>& crossings) {
    const auto crossed = [&](BodyId id, Crossing crossing) {
      if (crossing != Crossing::none) crossings[id] = crossing;
      return crossing != Crossing::none;
    };
    std::erase_if(stray_poses_, [&](const auto& stray) {
      return !pinned(stray.first) &&
             crossed(stray.first, crossing_of_pose(sides_, stray.first, stray.second));
    });
    std::erase_if(absent_,
                  [&](BodyId id) { return !pinned(id) && crossed(id, crossing_of_absence(sides_, id)); });
    return !crossings.empty();
  }

  const Sides& sides_;
  double time_ms_;
  // What matches the recording is kept as it was logged until the time moves, so that its rounding cannot end
  // the dispute at a step that has nothing to do with it.
  std::map<BodyId, Pose> matching_poses_;
  std::map<BodyId, Pose> stray_poses_;
  std::vector<const BodyShapes*> matching_shapes_;
  std::vector<const BodyShapes*> stray_shapes_;
  std::vector<BodyId> absent_;
  std::set<BodyId> unpinned_;
  bool pins_ = true;
  bool client_shapes_ = false;
  bool client_poses_ = false;
  bool client_ray_ = false;
};

}  // namespace

Diagnosis find_cause(const Sides& sides) {
  Diagnosis diagnosis;
  diagnosis.before = diagnosis.after = {sides.server, sides.tested, sides.rewind.used_ms, sides.decision};
  if (sides.lost()) return diagnosis;

  const auto settled = [&] { return outcome_of(sides.claim, diagnosis.after.call) == Outcome::agreed; };
  // A ranking of parts that the policy does not state is itself a difference from the right query.
  QueryRules stated = sides.test.rules.mended();
  stated.parts = sides.test.policy.parts;
  for (const QueryRules& rules : {stated, sides.test.rules.mended()}) {
    diagnosis.after.query = server_query(sides.shot, rules);
    diagnosis.after.call = sides.narrowed(diagnosis.after.query.calls_in(sides.server));
    if (settled()) {
      diagnosis.cause = Cause::server_query;
      return diagnosis;
    }
  }
  Differences differences(sides);
  for (const Cause cause : {Cause::clamped, Cause::history_gap, Cause::rewind_time, Cause::lifecycle,
                            Cause::not_rewound, Cause::shape, Cause::client_path, Cause::ray}) {
    if (!differences.take_away(cause, diagnosis.crossings)) continue;
    diagnosis.before = std::exchange(diagnosis.after, differences.attempt());
    if (settled()) {
      diagnosis.cause = cause;
      return diagnosis;
    }
  }
  diagnosis.before = diagnosis.after;
  return diagnosis;
}

}  // namespace tickscope
