#include "engine/analysis/shots/clip.h"

#include <fmt/core.h>

#include "engine/analysis/shots/inference/stored_theory.h"
#include "engine/analysis/shots/join.h"
#include "engine/analysis/shots/view_time.h"
#include "engine/format/json/extra.h"

namespace tickscope {
namespace {

struct KeptAttack {
  std::optional<std::uint32_t> pellet;
  TickRange ticks;  ///< Over which it runs, in one log.
};
/// By the shooter as written, and the key.
using KeptAttacks = std::multimap<std::pair<Key, std::optional<Key>>, KeptAttack>;

std::function<bool(const Note&)> keeper_of(KeptAttacks kept, IdTableRef ids) {
  return [kept = std::move(kept), ids = std::move(ids)](const Note& note) {
    const auto has = [&](BodyId shooter, const std::optional<Key>& key, std::optional<std::uint32_t> pellet) {
      const auto [begin, end] = kept.equal_range({ids->written(raw(shooter)), key});
      return std::any_of(begin, end, [&](const auto& entry) {
        const KeptAttack& attack = entry.second;
        return (!pellet || pellet == attack.pellet) &&
               (std::holds_alternative<ProjectileHit>(note) ? attack.ticks.contains(tick_of(note))
                                                            : attack.ticks.first == tick_of(note));
      });
    };
    if (const auto* shot = std::get_if<Shot>(&note))
      return has(shot->shooter, shot->attack.key, shot->attack.pellet);
    if (const auto* fire = std::get_if<Fire>(&note))
      return has(fire->shooter, fire->attack.key, fire->attack.pellet);
    const auto& hit = std::get<ProjectileHit>(note);
    return has(hit.shooter, hit.key, hit.pellet);
  };
}

/// The projectiles that the clip shows. It has only some of the attacks that fired them.
Extra projectiles_of_clip(const Match& match, const MatchCopy& copy, const ShotJoin& join) {
  std::set<Key> shown;
  for (std::size_t i = 0; i < copy.size(); ++i) {
    const Recording& recording = match.peers[i].recording;
    LayoutRef seen;
    for (std::optional<Tick> tick = copy[i].clip->first; tick && *tick <= copy[i].clip->last;
         tick = recording.next_stored(*tick)) {
      const LayoutRef layout = recording.foreground(*tick).layout;
      if (std::exchange(seen, layout) == layout) continue;
      for (const LayoutBody& body : layout->bodies) {
        if (body.def->is_static()) continue;
        const Key id = recording.ids().written(raw(body.id));
        if (const auto number = join.ids->find(id); number && join.passed->contains(BodyId{*number}))
          shown.insert(id);
      }
    }
  }
  return projectiles_member(shown);
}

}  // namespace

MatchCopy plan_clip(const Match& match, TickRange ticks, std::span<const Shot> shots, const Theory* theory) {
  const MatchPeer& main = match.main();
  const TickRange whole = main.recording.ticks();
  if (ticks.first > ticks.last || !whole.contains(ticks.first) || !whole.contains(ticks.last)) {
    throw InputError(fmt::format("{}: cannot cut ticks {} to {}; the log of {} runs from {} to {}",
                                 match.name, ticks.first, ticks.last, main.name, whole.first, whole.last));
  }
  double from_ms = main.match_ms(ticks.first);
  double to_ms = main.match_ms(ticks.last);
  std::map<std::string, KeptAttacks> kept;
  for (const Shot& shot : shots) {
    const Key shooter = (shot.join ? *shot.join->ids : main.recording.ids()).written(raw(shot.shooter));
    const Tick last = shot.join ? shot.join->last_tick : shot.tick;
    kept[main.name].emplace(std::pair(shooter, shot.attack.key),
                            KeptAttack{shot.attack.pellet, {shot.tick, last}});
    from_ms = std::min(from_ms, main.match_ms(lead_in_of(main.recording, shot)));
    to_ms = std::max(to_ms, main.match_ms(last));
    const MatchPeer* peer = shot.join ? match.find(shot.join->peer) : nullptr;
    if (peer == nullptr) continue;
    kept[peer->name].emplace(std::pair(shooter, shot.attack.key),
                             KeptAttack{shot.attack.pellet, shot.join->peer_ticks});
    // The search for the view time looks this far back.
    from_ms = std::min(from_ms, peer->match_ms(shot.join->peer_ticks.first) - view_search_ms - 100);
    // A projectile's targets are followed for a little after its end.
    to_ms = std::max(to_ms, peer->match_ms(shot.join->peer_ticks.last) + (shot.attack.projectile ? 300 : 0));
  }

  MatchCopy copy;
  for (const MatchPeer& peer : match.peers) {
    const TickRange own = peer.recording.ticks();
    TickRange range{peer.tick_at(from_ms), peer.tick_at(to_ms)};
    if (peer.match_ms(range.last) < to_ms) range.last = std::min(range.last + 1, own.last);
    if (&peer == &main) range.first = std::min(range.first, ticks.first);
    if (peer.role == Role::peer && main.role == Role::peer && &peer != &main) {
      range = {std::clamp(copy[0].clip->first, own.first, own.last),
               std::clamp(copy[0].clip->last, own.first, own.last)};
    }
    copy.push_back({.clip = range});
    // Without a server, each log's attacks stand alone.
    if (&peer == &main || main.role == Role::server)
      copy.back().keeps_attack = keeper_of(std::move(kept[peer.name]), peer.recording.shared_ids());
  }
  if (theory != nullptr) copy[0].clip_header = theory_for_clip(*theory, main.recording.ids(), ticks);
  if (!shots.empty() && shots[0].join && shots[0].join->passed)
    copy[0].clip_header = merged(copy[0].clip_header, projectiles_of_clip(match, copy, *shots[0].join));
  return copy;
}

std::span<const Shot> shots_within(std::span<const Shot> shots, TickRange ticks) {
  return {std::ranges::lower_bound(shots, ticks.first, {}, &Shot::tick),
          std::ranges::upper_bound(shots, std::max(ticks.first - 1, ticks.last), {}, &Shot::tick)};
}

TickRange ticks_around(const Recording& recording, const Shot& shot) {
  const double time_ms = recording.time_ms(shot.tick);
  return {std::min(shot.tick, recording.tick_at(time_ms - 1000)),
          std::max(shot.tick, recording.tick_at(time_ms + 1000))};
}

}  // namespace tickscope
