#include "engine/analysis/prediction/input_extras.h"

#include "engine/format/json/value.h"

namespace tickscope::prediction {
namespace {

/// Each member's JSON on the client and on the server, and empty on a side that lacks it.
using InputMembers = std::map<std::string, std::array<std::string, 2>>;

/// Empty unless both are objects.
InputMembers members_of_inputs(std::string_view client, std::string_view server) {
  InputMembers all;
  if (!client.starts_with('{') || !server.starts_with('{')) return all;
  for (const std::size_t side : {0, 1}) {
    const JsonDocument input(side == 0 ? client : server);
    for (const auto& [name, value] : input.root().members()) all[std::string(name)].at(side) = value.dump();
  }
  return all;
}

bool is_one_sided(const std::array<std::string, 2>& values) { return values[0].empty() || values[1].empty(); }

}  // namespace

void InputExtras::see_harmless(std::string_view client, std::string_view server) {
  constexpr int enough = 8;
  if (seen_ == enough) return;
  std::map<std::string, Extra> still;
  for (const auto& [name, values] : members_of_inputs(client, server)) {
    if (!is_one_sided(values)) continue;
    const std::string value = values[0] + values[1];
    if (const auto known = extras_.find(name); known != extras_.end()) {
      still[name] = {value, known->second.changes + (known->second.latest != value ? 1 : 0)};
    } else if (seen_ == 0) {
      still[name] = {value};
    }
  }
  extras_ = std::move(still);
  ++seen_;
}

bool InputExtras::are_all_that_differs(std::string_view client, std::string_view server,
                                       Tolerance tolerance) const {
  constexpr int least_seen = 3;
  if (seen_ < least_seen || extras_.empty()) return false;
  const InputMembers members = members_of_inputs(client, server);
  return !members.empty() && std::ranges::all_of(members, [&](const auto& member) {
    const auto& [name, values] = member;
    if (!is_one_sided(values)) return tolerance.equal_inputs(values[0], values[1]);
    const auto extra = extras_.find(name);
    return extra != extras_.end() &&
           (extra->second.changes * 2 >= seen_ || extra->second.latest == values[0] + values[1]);
  });
}

}  // namespace tickscope::prediction
