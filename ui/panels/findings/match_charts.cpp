#include "ui/panels/findings/match_charts.h"

#include <fmt/core.h>

#include "ui/model/labels.h"
#include "ui/panels/findings/chart.h"

namespace tickscope::ui {

void bin_chart(const Context& context, const char* id, std::span<const ShotSummary::Bin> bins,
               bool as_shares) {
  Chart chart(context, id, 4.5F);
  std::size_t tallest = 1;
  for (const ShotSummary::Bin& bin : bins) tallest = std::max(tallest, bin.tally.shots);
  const double width = chart.size.x / static_cast<double>(bins.size());
  for (std::size_t i = 0; i < bins.size(); ++i) {
    const Tally& tally = bins[i].tally;
    const double x = width * static_cast<double>(i);
    double y = chart.size.y;
    for (const auto& [count, outcome] : {std::pair{tally.agreed, Outcome::agreed},
                                         {tally.gifted, Outcome::gifted},
                                         {tally.denied, Outcome::denied},
                                         {tally.shots - tally.known(), Outcome::unknown}}) {
      if (count == 0) continue;
      const double height = std::max(1.0, (chart.size.y - em(0.3F)) * static_cast<double>(count) /
                                              static_cast<double>(as_shares ? tally.shots : tallest));
      chart.canvas.screen_box({x + 1, y - height}, {x + width - 1, y},
                              {.fill = faded(color_of(outcome), 0.8F)});
      y -= height;
    }
    if (const auto mouse = chart.mouse(); mouse && mouse->x >= x && mouse->x < x + width) {
      tooltip(fmt::format("{:g} to {:g} ms: {} agreed, {} denied, {} gifted", bins[i].from_ms, bins[i].to_ms,
                          tally.agreed, tally.denied, tally.gifted));
    }
  }
  chart.label_ends(fmt::format("{:g} ms", bins.front().from_ms), fmt::format("{:g} ms", bins.back().to_ms));
}

const Trial* trial_plot(const Context& context, const Tuning& tuning) {
  Chart chart(context, "trials", 8);
  context.mark("trials");
  double least_agreement = std::min(tuning.current.agreement, 0.99);
  double most_cover = std::max(tuning.current.behind_cover, 0.005);
  for (const Trial& trial : tuning.trials) {
    least_agreement = std::min(least_agreement, trial.agreement);
    most_cover = std::max(most_cover, trial.behind_cover);
  }
  const Vec2d inset{em(0.7F), em(1.5F)};
  const auto place = [&](const Trial& trial) {
    const Vec2d inner = chart.size - inset * 2.0;
    return inset + Vec2d{inner.x * trial.behind_cover / most_cover,
                         inner.y * (1 - trial.agreement) / (1 - least_agreement)};
  };
  const auto mark = [&](const Trial& trial, float radius_em, const Pen& pen) {
    const Vec2d half{em(radius_em), em(radius_em)};
    chart.canvas.screen_box(place(trial) - half, place(trial) + half, pen, radius_em);
  };
  const Trial* nearest = nullptr;
  const auto mouse = chart.mouse();
  for (const Trial& trial : tuning.trials) {
    mark(trial, 0.14F, {.fill = faded(colors().muted, 0.6F)});
    if (mouse &&
        length(place(trial) - *mouse) < (nearest != nullptr ? length(place(*nearest) - *mouse) : em()))
      nearest = &trial;
  }
  mark(tuning.current, 0.36F, {colors().warning, 0, 2});
  mark(tuning.trials[0], 0.26F, {.fill = colors().good});
  chart.canvas.screen_text({em(0.3F), em(0.1F)}, "100% agree", colors().muted);
  chart.canvas.screen_text({em(0.3F), chart.size.y - em(1.1F)}, fmt::format("{:.0f}%", 100 * least_agreement),
                           colors().muted);
  chart.canvas.screen_text({chart.size.x - em(7), em(0.1F)}, "best", colors().good);
  chart.canvas.screen_text({chart.size.x - em(4.5F), em(0.1F)}, "as played", colors().warning);
  chart.label_ends("0%", fmt::format("{:.1f}% behind cover", 100 * most_cover));
  if (nearest != nullptr) {
    tooltip(fmt::format("{}\n{:.1f}% agree, {:.1f}% behind cover. Click to try it.",
                        policy_text(nearest->policy), 100 * nearest->agreement, 100 * nearest->behind_cover));
  }
  return chart.clicked ? nearest : nullptr;
}

}  // namespace tickscope::ui
