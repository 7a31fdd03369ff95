#include "engine/analysis/shots/attack_log.h"

namespace tickscope {

AttackLog::AttackLog(const Recording& recording, Progress& progress) : recording_(&recording) {
  const auto see_launch = [&](const auto& record) {
    if (record.attack.projectile) projectiles.insert(*record.attack.projectile);
    if (record.attack.projectile && record.attack.key)
      launches_[{record.shooter, *record.attack.key}].insert(record.tick);
  };
  const auto take = [&](Note note) {
    if (auto* shot = std::get_if<Shot>(&note)) see_launch(shots.emplace_back(std::move(*shot)));
    if (auto* fire = std::get_if<Fire>(&note)) see_launch(fires.emplace_back(std::move(*fire)));
    if (const auto* hit = std::get_if<ProjectileHit>(&note))
      hits_.emplace(std::tuple(hit->shooter, hit->key, hit->tick), *hit);
  };
  recording.read_notes(take, 0, &progress, {"shot", "fire", "hit"});
}

AttackLog::Ending AttackLog::ending_of(BodyId shooter, const Attack& attack, Tick tick) const {
  const BodyId id = attack.projectile.value();
  const Tick end = recording_->ticks().last;
  // A game may spawn it in the step that follows the shot.
  Frame first = recording_->foreground(tick);
  if (first.def_of(id) == nullptr) first = recording_->foreground(tick + 1);
  const LayoutBody* body = first.layout->find(id);
  const auto flies_at = [&](Tick when) {
    const Frame frame = recording_->foreground(when);
    const LayoutBody* same = frame.layout->find(id);
    return body != nullptr && same != nullptr && same->born == body->born;
  };
  Tick flying = first.tick;
  Tick gone = std::min(flying + 1, end);
  for (std::int64_t stride = 2; gone < end && flies_at(gone); stride *= 2)
    gone = std::min(std::exchange(flying, gone) + 2 * stride, end);
  const bool still_flies = flies_at(gone);
  while (gone - flying > 1) {
    const Tick middle = flying + (gone - flying) / 2;
    (flies_at(middle) ? flying : gone) = middle;
  }

  Ending ending{.last = gone};
  if (!still_flies && !recording_->has_marked_gap({tick, gone})) ending.hits.emplace();
  add_hits(shooter, attack, tick, false, ending);
  return ending;
}

AttackLog::Ending AttackLog::client_ending_of(BodyId shooter, const Attack& attack, Tick tick) const {
  Ending ending{.last = tick};
  add_hits(shooter, attack, tick, true, ending);
  return ending;
}

void AttackLog::add_hits(BodyId shooter, const Attack& attack, Tick tick, bool of_client,
                         Ending& ending) const {
  if (!attack.key) return;
  const std::set<Tick>& launches = launches_.at({shooter, *attack.key});
  const auto next_launch = launches.upper_bound(tick);
  const Tick until = next_launch != launches.end() ? *next_launch : recording_->ticks().last + 1;
  const auto stop = hits_.lower_bound({shooter, *attack.key, std::max(tick, until)});
  std::optional<Tick> struck;
  for (auto entry = hits_.lower_bound({shooter, *attack.key, tick}); entry != stop; ++entry) {
    const ProjectileHit& hit = entry->second;
    if (hit.client != of_client || (hit.pellet && hit.pellet != attack.pellet)) continue;
    if (!ending.hits) ending.hits.emplace();
    if (hit.hit && std::ranges::count(*ending.hits, *hit.hit) == 0) ending.hits->push_back(*hit.hit);
    if (ending.part.empty()) ending.part = hit.part;
    struck = hit.tick;
  }
  // A game may leave an arrow where it struck, or keep a spent bullet for later.
  if (struck) ending.last = *struck + 1 < ending.last ? *struck + 1 : std::max(ending.last, *struck);
}

}  // namespace tickscope
