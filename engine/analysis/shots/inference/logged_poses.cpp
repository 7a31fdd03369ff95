#include "engine/analysis/shots/inference/logged_poses.h"

#include "engine/analysis/shots/join.h"
#include "engine/analysis/shots/view_time.h"

namespace tickscope {
namespace {

/// Whether most of the poses that a side logged away from its time are all of one other moment.
bool poses_show_another_time(const Recording& recording, std::span<const Shot> shots, Hypothesis::Kind kind,
                             Inference& found, Progress& progress) {
  constexpr std::size_t enough_to_give_up = 50;
  std::size_t strays = 0;
  for (const Shot& shot : shots) {
    const bool of_server = kind == Hypothesis::Kind::posed_time;
    const std::optional<ShotSide>& side = of_server ? shot.server : shot.client;
    // A client's own log has already been searched for its view time.
    if (!side || side->poses.empty() ||
        (!of_server && (shot.view_ms || (shot.join && !shot.join->peer.empty()))))
      continue;
    progress.report(0, 1);
    const Past past(recording, shot);
    if (of_server) {
      const double used_ms = server_test_of(past, shot, Assumptions{}).rewind.used_ms;
      if (poses_match(past, side->poses, used_ms)) continue;
      const std::optional<double> posed_ms = time_of_poses(past, side->poses, used_ms);
      // Poses of the present are a body that was not rewound, which needs no inference.
      found.explained += posed_ms && *posed_ms < past.present().time_ms - 0.01 ? 1 : 0;
    } else {
      found.explained += drawn_time_of(past, shot) ? 1 : 0;
    }
    ++strays;
    if (strays >= enough_to_give_up && found.explained * 4 < strays) return false;
  }
  return found.explained >= Theory::fewest_results && found.explained * 2 > strays;
}

/// The parts that a client named on a body where the server named another.
std::vector<Inference> disputed_parts(std::span<const Shot> shots) {
  constexpr std::size_t most_parts = 8;
  std::vector<Inference> parts;
  for (const Shot& shot : shots) {
    if (!shot.client || shot.client->part.empty() || !shot.client->hit || parts.size() == most_parts)
      continue;
    if (shot.server && (shot.server->hit != shot.client->hit || shot.server->part == shot.client->part))
      continue;
    const Hypothesis ranks{Hypothesis::Kind::client_ranks_part, 0, shot.client->part};
    if (std::ranges::count(parts, ranks, &Inference::hypothesis) == 0) parts.push_back({ranks});
  }
  return parts;
}

/// The parts that clients nearly always name when their ray passes through them behind another.
std::vector<Inference> parts_ranked_by_clients(const Recording& recording, std::span<const Shot> shots,
                                               Progress& progress) {
  std::vector<Inference> parts = disputed_parts(shots);
  for (const Shot& shot : parts.empty() ? std::span<const Shot>() : shots) {
    if (!shot.attack.is_ray() || !shot.client || !shot.client->hit || shot.client->part.empty()) continue;
    progress.report(0, 1);
    const Past past(recording, shot);
    const double time_ms = shot.view_ms.value_or(full_rtt_ms(shot, past.now_ms()));
    const Moment world = as_logged(past.at(time_ms), *shot.client, past, time_ms);
    const Target* target = world.find(*shot.client->hit);
    const Ray ray = client_ray(shot);
    const std::optional<Hit> nearest = target != nullptr ? cast(ray, std::span(target, 1)) : std::nullopt;
    for (Inference& part : parts) {
      const std::string& name = part.hypothesis.name;
      if (nearest &&
          ranked(*nearest, ray, *target->def, target->pose, std::span(&name, 1)).shape != nearest->shape)
        ++(shot.client->part == name ? part.explained : part.contradicted);
    }
  }
  std::erase_if(parts, [](const Inference& part) {
    return !part.is_firm() || part.contradicted * 10 > part.explained;
  });
  return parts;
}

}  // namespace

std::vector<Inference> inferences_from_poses(const Recording& recording, std::span<const Shot> shots,
                                             Progress& progress) {
  std::vector<Inference> inferences = parts_ranked_by_clients(recording, shots, progress);
  for (const auto kind : {Hypothesis::Kind::posed_time, Hypothesis::Kind::drawn_time}) {
    if (Inference found{{kind}}; poses_show_another_time(recording, shots, kind, found, progress))
      inferences.push_back(found);
  }
  return inferences;
}

}  // namespace tickscope
