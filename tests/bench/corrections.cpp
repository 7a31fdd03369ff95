// Checking a match's prediction, beside loading that match.
#include "engine/analysis/prediction/corrections.h"

#include "tests/bench/bench.h"
#include "tests/bench/beside_loading.h"
#include "tests/support/prediction_match.h"

namespace tickscope::bench {

void corrections(const test::Scratch& folder) {
  using enum CorrectionCause;
  const std::vector<std::pair<std::string, test::PredictionPlan>> cases{
      {"`corrections` on ten minutes of 4 clients, with no fault", {{}, 2, 600, 4}},
      {"The same, with other rules every 1.5 s", {rules, 2, 600, 4}},
      {"The same, with a rounded correction every 1.5 s", {rounding, 2, 600, 4}}};
  for (const auto& [work, plan] : cases) {
    const std::size_t planted = test::PredictionMatch(plan).write(folder / "logs").size();
    const auto [loading, finding] =
        loading_and_analysis(folder / "logs", [&, name = work](const Match& match, Progress& progress) {
          if (find_corrections(match, {}, progress).mispredictions.size() != planted)
            throw std::runtime_error(name + ": the result is wrong");
        });
    print_cost(work, finding, loading, "Load its folder", 1);
  }
}

}  // namespace tickscope::bench
