// Works out what the records of a shot leave out: the shooter's screen, each side's hits, and the latency.
#pragma once

#include "engine/analysis/shots/attack_log.h"
#include "engine/analysis/shots/join.h"

namespace tickscope {

/// A `fire`, with the log that it is in.
struct PeerFire {
  const MatchPeer* peer;
  const AttackLog* log;
  const Fire* fire;
  double match_ms;
  bool answered = false;
};

/// It refers to the judge and to its attacks.
class ShotCompleter {
 public:
  ShotCompleter(const MatchPeer& judge, const AttackLog& attacks)
      : judge_(&judge),
        server_(&judge.recording),
        own_(&attacks),
        ids_(std::make_shared<IdTable>(judge.recording.ids())) {}

  /// Call it first, with every log that has attacks.
  void find_projectiles(const std::vector<std::pair<const MatchPeer*, const AttackLog*>>& logs);
  /// `fire` is null if no log has it.
  Shot completed(Shot shot, const PeerFire* fire, ShotJoin::Arrival arrival);
  /// As the judge's log numbers it. One that it lacks gets a new number.
  BodyId translated(const MatchPeer& peer, BodyId id);

 private:
  std::vector<BodyId> translated(const MatchPeer& peer, std::vector<BodyId> ids);
  double now_of(const Shot& shot) const { return shot.now_ms.value_or(server_->time_ms(shot.tick)); }
  void add_client_side(Shot& shot, ShotJoin& join, const PeerFire& from);
  void add_poses(Shot& shot, ShotJoin& join, const PeerFire& from, const Frame& frame, ShotSide& side);
  void add_client_attack(const Shot& shot, ShotJoin& join, const PeerFire& from, ShotSide& side);
  void add_own_client_side(Shot& shot, ShotJoin& join) const;
  void add_server_hits(Shot& shot, ShotJoin& join) const;
  void add_flight(Shot& shot, ShotJoin& join, const PeerFire* fire);
  Path path_in(const Recording& recording, Launch launch, const std::string& weapon, bool hit_a_mover);
  void add_tracks(const Shot& shot, const ShotJoin& join, const PeerFire& fire, const Launch& launch,
                  FlightLog& log);
  /// As that peer's log numbers a body of the judge's. Empty if it has no such id.
  std::optional<BodyId> in_log_of(const MatchPeer& peer, BodyId id) const;

  const MatchPeer* judge_;
  const Recording* server_;
  const AttackLog* own_;
  std::shared_ptr<IdTable> ids_;
  std::shared_ptr<BodySet> projectiles_ = std::make_shared<BodySet>();
  bool projectiles_get_hit_ = false;
  /// By log and weapon, the speed of the last projectile that flew far enough to show it.
  std::map<std::pair<const Recording*, std::string>, double> usual_speeds_;
};

}  // namespace tickscope
