#include "engine/analysis/shots/inference/candidates.h"

#include <bit>
#include <set>

namespace tickscope {
namespace {

/// Keeps the count of hypotheses fixed, however many names a match has.
constexpr std::size_t most_of_each_kind = 6;
constexpr std::size_t most_shots_read = 256;

class NameCounts {
 public:
  void add(const std::string& name) {
    if (!name.empty()) ++counts_[name];
  }

  void add_commonest_to(std::vector<Hypothesis>& candidates, Hypothesis::Kind kind) const {
    std::vector<std::pair<std::string, std::size_t>> ranked(counts_.begin(), counts_.end());
    std::ranges::stable_sort(ranked, std::greater(), [](const auto& entry) { return entry.second; });
    ranked.resize(std::min(ranked.size(), most_of_each_kind));
    for (const auto& entry : ranked) candidates.push_back({kind, 0, entry.first});
  }

 private:
  std::map<std::string, std::size_t> counts_;
};

}  // namespace

std::vector<Hypothesis> candidates_for(const Recording& recording, std::span<const Shot* const> failing) {
  using Kind = Hypothesis::Kind;
  NameCounts weapons;
  NameCounts bodies;
  NameCounts parts;
  std::set<int> categories;
  for (std::size_t i = 0; i < failing.size(); i += 1 + failing.size() / most_shots_read) {
    const Shot& shot = *failing[i];
    weapons.add(shot.attack.weapon);
    parts.add(shot.server->part);
    const Past past(recording, shot);
    const ServerTest test = server_test_of(past, shot, Assumptions{});
    const Moment world = test.world(past);
    for (const Hit& hit : server_query(shot).hits_in(world)) {
      if (const BodyDef& def = *world.find(hit.body)->def; !def.is_static()) bodies.add(def.label());
      // Every shape is of category 1 unless its game says otherwise, and no server leaves them all out.
      if (const std::uint32_t bits = hit.shape->filter.category;
          bits > 1 && std::has_single_bit(bits) && !shot.mask)
        categories.insert(std::countr_zero(bits));
    }
    for (const Call& call : logged_calls(*shot.server, past, test.rewind.used_ms)) {
      if (const BodyDef* def = past.present().def_of(*call.body); def != nullptr && call.counts())
        bodies.add(def->label());
    }
  }

  std::vector<Hypothesis> candidates;
  for (const Kind kind :
       {Kind::steps_only, Kind::gone_after_the_shot, Kind::present_shapes, Kind::gone_left_out,
        Kind::no_rewind, Kind::half_rtt, Kind::no_interp, Kind::view_time, Kind::full_rtt, Kind::tick_before,
        Kind::nearest_tick, Kind::tick_after})
    candidates.push_back({kind});
  const double tick_ms = recording.header().tick_ms();
  for (const double size_ms : {tick_ms, 2 * tick_ms, 3 * tick_ms, tick_ms / 2, 50.0, 100.0}) {
    for (const double amount : {size_ms, -size_ms}) candidates.push_back({Kind::shifted, amount});
  }
  weapons.add_commonest_to(candidates, Kind::weapon_not_rewound);
  for (const double limit_ms : {100, 150, 200, 250, 300}) candidates.push_back({Kind::limited, limit_ms});
  for (const Kind kind :
       {Kind::victim_ping, Kind::kinematic_not_rewound, Kind::teammates_not_rewound, Kind::present_angles,
        Kind::old_life, Kind::passes_walls, Kind::by_centre, Kind::passes_teammates, Kind::as_point})
    candidates.push_back({kind});
  bodies.add_commonest_to(candidates, Kind::name_not_rewound);
  for (const double scale : {1, 2}) candidates.push_back({Kind::area_query, scale});
  for (const double scale : {0.5, 0.7, 0.8, 0.9, 1.1, 1.25, 1.5})
    candidates.push_back({Kind::scaled_shapes, scale});
  parts.add_commonest_to(candidates, Kind::ranks_part);
  for (const int bit : categories) candidates.push_back({Kind::hides_category, static_cast<double>(bit)});
  return candidates;
}

}  // namespace tickscope
