#include "engine/analysis/shots/join.h"

#include "engine/analysis/shots/completion.h"
#include "engine/store/match/routes.h"
#include "tickscope/lagcomp/ray.h"

namespace tickscope {
namespace {

using Arrival = ShotJoin::Arrival;

/// A shooter and a key.
using AttackName = std::pair<BodyId, Key>;

/// Two runs on one map may number their attacks alike, and their bodies may pass the same places. No fault of
/// a game's makes most attacks both start far away and point elsewhere.
void mark_strangers(std::vector<Shot>& shots, const Header& header) {
  constexpr std::size_t fewest_attacks = 5;
  constexpr double cosine_of_3_degrees = 0.9986;
  std::map<std::string, std::pair<std::size_t, std::size_t>> unlike_and_all;
  for (const Shot& shot : shots) {
    if (!shot.client || shot.join->peer.empty() || shot.unlogged.origin) continue;
    const Ray client = client_ray(shot);
    const Ray server = server_ray(shot);
    auto& [unlike, all] = unlike_and_all[shot.join->peer];
    ++all;
    if (length(client.origin - server.origin) > header.units_per_meter &&
        dot(client.direction, server.direction) < cosine_of_3_degrees)
      ++unlike;
  }
  for (Shot& shot : shots) {
    const auto [unlike, all] = unlike_and_all[shot.join->peer];
    if (all < fewest_attacks || unlike * 2 <= all) continue;
    const auto join = std::make_shared<ShotJoin>(*shot.join);
    join->from_another_match = true;
    shot.join = join;
  }
}

class ShotJoiner {
 public:
  ShotJoiner(const Match& match, const MatchPeer& judge, Progress& progress)
      : judge_(&judge), server_(&judge.recording), own_(judge.recording, progress), completer_(judge, own_) {
    std::vector<std::pair<const MatchPeer*, const AttackLog*>> logs;
    for (const MatchPeer& peer : match.peers) {
      if (&peer != &judge && (peer.role != Role::client || judge.role == Role::client)) continue;
      const AttackLog& log = &peer == &judge ? own_ : logs_.emplace_back(peer.recording, progress);
      logs.emplace_back(&peer, &log);
      for (const Fire& fire : log.fires) {
        const double own_ms = record_time_ms(peer.recording, fire.tick, fire.time_ms);
        fires_[{completer_.translated(peer, fire.shooter), *fire.attack.key}].push_back(
            {&peer, &log, &fire, peer.link.clock.to_match(own_ms)});
      }
    }
    completer_.find_projectiles(logs);
    for (auto& [name, fires] : fires_) std::ranges::stable_sort(fires, {}, &PeerFire::match_ms);
    for (const Shot& shot : own_.shots) {
      if (shot.attack.key) ++shot_counts_[{{shot.shooter, *shot.attack.key}, shot.attack.pellet.value_or(0)}];
    }
  }

  std::vector<Shot> join(Progress& progress, std::span<const Shot> settled) {
    if (!fires_.empty() || settled.size() > own_.shots.size()) settled = {};
    std::vector<Shot> shots(settled.begin(), settled.end());
    for (const Shot& shot : std::span(own_.shots).subspan(settled.size())) {
      progress.report(static_cast<double>(shots.size()), static_cast<double>(own_.shots.size()));
      const std::vector<PeerFire*> fires = fires_of(shot);
      if (fires.empty()) shots.push_back(completer_.completed(shot, nullptr, Arrival::answered));
      if (!fires_.empty() && !shot.client &&
          !(shot.attack.key && fires_.contains({shot.shooter, *shot.attack.key})))
        unnamed_by_fires_.push_back(&shot);
      for (PeerFire* fire : fires) {
        fire->answered = true;
        shots.push_back(completer_.completed(shot, fire, Arrival::answered));
        shots.back().unlogged.id = shot.unlogged.id || fire != fires[0];
      }
    }
    for (const auto& [name, fires] : fires_) {
      for (const PeerFire& fire : fires) {
        progress.report(1, 1);
        if (!fire.answered) shots.push_back(unanswered(name.first, fire, has_answered_pellet(fires, fire)));
      }
    }
    std::ranges::stable_sort(shots, {}, &Shot::tick);
    number(shots);
    mark_strangers(shots, judge_->recording.header());
    return shots;
  }

 private:
  /// If a key is used again, it is the fire that was due nearest to the shot, and did not come after it. A
  /// refusal with no pellet is of them all.
  std::vector<PeerFire*> fires_of(const Shot& shot) {
    constexpr double most_apart_ms = 10'000;
    const auto named = shot.attack.key ? fires_.find({shot.shooter, *shot.attack.key}) : fires_.end();
    if (named == fires_.end()) return {};
    const std::uint32_t pellet = shot.attack.pellet.value_or(0);
    const bool of_all = !shot.attack.pellet && shot.server && shot.server->refused;
    const double arrived_ms = judge_->match_ms(shot.tick);
    std::span<PeerFire> near = named->second;
    const bool used_once =
        shot_counts_.at({named->first, pellet}) == 1 && near.front().fire->tick == near.back().fire->tick;
    if (!used_once && near.front().peer->link.basis != ClockBasis::none) {
      // A shot's own time lies within its tick.
      const double latest_ms = judge_->match_ms(shot.tick + 1) +
                               near.front().peer->link.error_ms.value_or(1000) + server_->header().tick_ms() +
                               near.front().peer->recording.header().tick_ms();
      near = {std::ranges::lower_bound(near, arrived_ms - most_apart_ms, {}, &PeerFire::match_ms),
              std::ranges::upper_bound(near, std::max(arrived_ms, latest_ms), {}, &PeerFire::match_ms)};
    }
    const auto apart_ms = [&](const PeerFire& fire) {
      return std::abs(fire.match_ms + fire.peer->link.rtt_ms.value_or(0) / 2 - arrived_ms);
    };
    std::map<std::uint32_t, PeerFire*> nearest;
    for (PeerFire& fire : near) {
      const std::uint32_t own_pellet = fire.fire->attack.pellet.value_or(0);
      if (fire.answered || (!of_all && own_pellet != pellet)) continue;
      PeerFire*& best = nearest[own_pellet];
      if (best == nullptr || apart_ms(fire) < apart_ms(*best)) best = &fire;
    }
    std::vector<PeerFire*> fires;
    fires.reserve(nearest.size());
    for (const auto& entry : nearest) fires.push_back(entry.second);
    return fires;
  }

  /// Whether the server has another pellet of the same attack. Those of one tick lie side by side.
  static bool has_answered_pellet(const std::vector<PeerFire>& fires, const PeerFire& fire) {
    constexpr std::ptrdiff_t most_pellets = 64;
    const std::ptrdiff_t place = &fire - fires.data();
    return fire.fire->attack.pellet &&
           std::any_of(
               fires.begin() + std::max<std::ptrdiff_t>(0, place - most_pellets),
               fires.begin() + std::min(std::ssize(fires), place + most_pellets),
               [&](const PeerFire& other) { return other.answered && other.fire->tick == fire.fire->tick; });
  }

  /// A shot that no fire names, and that came when this one was due, with the same ray or nearly the same
  /// name.
  std::optional<ShotJoin::Twin> twin_of(const PeerFire& from, double slack_ms) const {
    constexpr double cosine_of_a_tenth_degree = 0.9999985;
    constexpr std::ptrdiff_t most_tried = 1000;
    const Fire& fire = *from.fire;
    const Key shooter = from.peer->recording.ids().written(raw(fire.shooter));
    const Tick last = judge_->tick_at(from.match_ms + 2 * from.peer->link.rtt_ms.value_or(0) + slack_ms) + 1;
    const auto first = std::ranges::lower_bound(unnamed_by_fires_, judge_->tick_at(from.match_ms - slack_ms),
                                                {}, &Shot::tick);
    for (auto at = first; at != unnamed_by_fires_.end() && at - first < most_tried && (*at)->tick <= last;
         ++at) {
      const Shot& shot = **at;
      ShotJoin::Twin twin{server_->ids().written(raw(shot.shooter)), shot.attack.key};
      const bool same_text =
          twin.shooter.text == shooter.text && twin.key && twin.key->text == fire.attack.key->text;
      const Vec2d aim = widen(fire.direction);
      const bool same_ray =
          !shot.unlogged.origin && !shot.unlogged.direction &&
          length(widen(shot.origin) - widen(fire.origin)) < server_->header().units_per_meter / 2 &&
          dot(aim, widen(shot.direction)) >
              cosine_of_a_tenth_degree * length(aim) * length(widen(shot.direction));
      if (same_text || same_ray) return twin;
    }
    return std::nullopt;
  }

  Shot unanswered(BodyId shooter, const PeerFire& fire, bool rest_arrived) {
    const PeerLink& link = fire.peer->link;
    const double rtt_ms = link.rtt_ms.value_or(0);
    const double slack_ms = link.error_ms.value_or(1000) + server_->header().tick_ms();
    const std::optional<ShotJoin::Twin> twin = twin_of(fire, slack_ms);
    // A client's log that names no peer counts as a server's.
    const bool has_server = judge_->role == Role::server &&
                            (fire.peer != judge_ || server_->header().peer || !own_.shots.empty());
    const bool was_due = has_server && !twin && link.basis != ClockBasis::none &&
                         fire.match_ms + rtt_ms / 2 - slack_ms >= judge_->first_ms() &&
                         fire.match_ms + link.rtt_ms.value_or(1000) + slack_ms < judge_->last_ms();
    const Shot shot{.tick = judge_->tick_at(fire.match_ms + rtt_ms / 2),
                    .shooter = shooter,
                    .server = ShotSide{},
                    .attack = fire.fire->attack,
                    .unlogged = {true, true, true, true, true, true}};
    // Its record may have been in a part of the server's log that is lost. It may have been sent twice.
    const bool is_lost = judge_->has_gap(fire.match_ms - slack_ms, fire.match_ms + 2 * rtt_ms + slack_ms) ||
                         server_->foreground(shot.tick).lost ||
                         server_->foreground(judge_->tick_at(fire.match_ms + rtt_ms + slack_ms)).lost;
    Shot whole = completer_.completed(shot, &fire, was_due && !is_lost ? Arrival::never : Arrival::unseen);
    const auto join = std::make_shared<ShotJoin>(*whole.join);
    join->other_pellets_arrived = rest_arrived;
    join->twin = twin;
    join->client_has_shooter =
        fire.peer->recording.foreground(fire.fire->tick).def_of(fire.fire->shooter) != nullptr;
    whole.join = join;
    return whole;
  }

  /// Those with no id get the lowest that are free, in order.
  static void number(std::vector<Shot>& shots) {
    std::set<ShotId> taken;
    for (const Shot& shot : shots) {
      if (!shot.unlogged.id) taken.insert(shot.id);
    }
    std::uint32_t next = 1;
    for (Shot& shot : shots) {
      if (!shot.unlogged.id) continue;
      while (taken.contains(ShotId{next})) ++next;
      shot.id = ShotId{next++};
    }
  }

  const MatchPeer* judge_;
  const Recording* server_;
  AttackLog own_;
  std::deque<AttackLog> logs_;
  ShotCompleter completer_;
  std::vector<const Shot*> unnamed_by_fires_;
  std::map<AttackName, std::vector<PeerFire>> fires_;                        ///< Each in order of time.
  std::map<std::pair<AttackName, std::uint32_t>, std::size_t> shot_counts_;  ///< By name and pellet.
};

}  // namespace

const MatchPeer& judge_of(const Match& match, const std::optional<std::string>& peer) {
  const MatchPeer& named = match.peer(peer);
  return match.main().role == Role::server ? match.main() : named;
}

std::vector<Shot> shots_of(const Match& match, const MatchPeer& judge, Progress& progress,
                           std::span<const Shot> settled) {
  if (judge.recording.header().version < 2) return AttackLog(judge.recording, progress).shots;
  return ShotJoiner(match, judge, progress).join(progress, settled);
}

std::span<const Shot> settled_of(std::span<const Shot> shots, const Header& header) {
  constexpr double patience_s = 5;
  // Rows that come from fires are not in the order of the log's own shots.
  if (std::ranges::any_of(shots, [](const Shot& shot) { return shot.join && !shot.join->peer.empty(); }))
    return {};
  const auto open = std::ranges::find_if(shots, [&](const Shot& shot) {
    return shot.join &&
           static_cast<double>(shots.back().tick - shot.join->last_tick) < patience_s * header.tick_hz;
  });
  return {shots.begin(), open};
}

bool can_be_tested(const Shot& shot) {
  if ((shot.server && shot.server->refused) || (shot.join && shot.join->arrival != Arrival::answered))
    return false;
  return !shot.attack.projectile || (shot.join && shot.join->flight && !shot.join->still_flying &&
                                     !shot.join->flight->server.steps.empty());
}

}  // namespace tickscope
