#include "engine/report/correction_table.h"

#include <fmt/core.h>

#include "engine/analysis/shots/verdict.h"

namespace tickscope {

std::vector<std::vector<std::string>> player_correction_rows(const CorrectionReport& report,
                                                             const Header& header) {
  const auto distance = [&](std::optional<double> length) {
    return length ? length_text(*length, header) : "-";
  };
  std::vector<std::vector<std::string>> rows{
      {"Player", "Inputs", "Corrected", "A minute", "Median", "Worst", "Causes"}};
  for (const PlayerCorrections& player : report.players) {
    std::string causes;
    for (const auto& [cause, count] : player.causes)
      causes += fmt::format("{}{} {}", causes.empty() ? "" : ", ", count, name_of(cause));
    rows.push_back({player.peer, std::to_string(player.inputs), std::to_string(player.count),
                    fmt::format("{:.1f}", player.per_minute()), distance(player.median_distance),
                    distance(player.worst_distance), causes.empty() ? "-" : causes});
  }
  return rows;
}

}  // namespace tickscope
