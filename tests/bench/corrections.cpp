// Checking a match's prediction, beside loading that match.
#include "engine/analysis/prediction/corrections.h"

#include "tests/bench/beside_loading.h"
#include "tests/support/prediction_match.h"

namespace tickscope::bench {

void corrections(const test::Scratch& folder) {
  const std::filesystem::path logs = folder / "logs";
  std::size_t planted = 0;
  const auto check = [&](const Match& match, Progress& progress) {
    if (find_corrections(match, {}, progress).mispredictions.size() != planted)
      throw std::runtime_error("corrections: the result is wrong");
  };
  const std::vector<std::pair<std::string, test::PredictionPlan>> cases{
      {"`corrections` on ten minutes of 4 clients, with no fault", {{}, 2, 600, 4}},
      {"The same, with other rules every 1.5 s", {CorrectionCause::rules, 2, 600, 4}},
      {"The same, with a rounded correction every 1.5 s", {CorrectionCause::rounding, 2, 600, 4}}};
  for (const auto& [work, plan] : cases) {
    planted = test::PredictionMatch(plan).write(logs).size();
    print_cost_beside_loading(work, logs, check);
  }
  const std::filesystem::path clean = folder / "clean";
  const auto write = [&](int seconds) {
    planted = test::PredictionMatch({{}, 2, static_cast<double>(seconds), 2}).write(clean).size();
  };
  print_memory_by_length("`corrections`", clean, write, check);
}

}  // namespace tickscope::bench
