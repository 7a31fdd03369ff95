#include "engine/analysis/shots/attack_log.h"

namespace tickscope {

AttackLog::AttackLog(const Recording& recording, Progress& progress) : recording_(&recording) {
  const auto see_launch = [&](const auto& record) {
    if (record.attack.projectile && record.attack.key)
      launches_[{record.shooter, *record.attack.key}].insert(record.tick);
  };
  const auto take = [&](Note note) {
    if (auto* shot = std::get_if<Shot>(&note)) see_launch(shots.emplace_back(std::move(*shot)));
    if (auto* fire = std::get_if<Fire>(&note)) see_launch(fires.emplace_back(std::move(*fire)));
    if (const auto* hit = std::get_if<ProjectileHit>(&note))
      hits_.emplace(std::pair(hit->shooter, hit->key), *hit);
  };
  recording.read_notes(take, 0, &progress);
}

AttackLog::Flight AttackLog::flight_of(BodyId shooter, const Attack& attack, Tick tick) const {
  const BodyId id = attack.projectile.value();
  const Tick end = recording_->ticks().last;
  // A game may spawn it in the step that follows the shot.
  Frame first = recording_->frame(tick);
  if (first.def_of(id) == nullptr) first = recording_->frame(tick + 1);
  const LayoutBody* body = first.layout->find(id);
  const auto flies_at = [&](Tick when) {
    const Frame frame = recording_->frame(when);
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

  Flight flight{.last = gone};
  if (const Frame last = recording_->frame(flying); body != nullptr && last.state_of(id) != nullptr)
    flight.distance = length(last.state_of(id)->pose.position - first.state_of(id)->pose.position);
  if (!still_flies) flight.hits.emplace();
  if (!attack.key) return flight;
  const std::set<Tick>& launches = launches_.at({shooter, *attack.key});
  const auto next_launch = launches.upper_bound(tick);
  const auto [begin, stop] = hits_.equal_range({shooter, *attack.key});
  for (auto entry = begin; entry != stop; ++entry) {
    const ProjectileHit& hit = entry->second;
    if (hit.tick < tick || (next_launch != launches.end() && hit.tick >= *next_launch) ||
        (hit.pellet && hit.pellet != attack.pellet))
      continue;
    if (!flight.hits) flight.hits.emplace();
    if (hit.hit) flight.hits->push_back(*hit.hit);
    if (flight.part.empty()) flight.part = hit.part;
    flight.last = std::max(flight.last, hit.tick);
  }
  return flight;
}

}  // namespace tickscope
