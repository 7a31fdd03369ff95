#include "ui/model/match/link_plots.h"

#include <fmt/core.h>

#include "ui/model/changed.h"

namespace tickscope::ui {
namespace {

auto is_plot_of(const std::string& peer, LinkFigure figure) {
  return [&peer, figure](const LinkPlot& plot) { return plot.peer == peer && plot.figure == figure; };
}

void fill_link_plot(LinkPlot& plot, const MatchPeer& peer, const OpenMatch::Messages& messages) {
  constexpr double most_values = 4000;
  const auto index_of = [&](const std::string& name) -> std::size_t {
    return std::ranges::find(messages.names, name) - messages.names.begin();
  };
  const double span_ms = peer.last_ms() - peer.first_ms();
  if (!std::isfinite(span_ms)) return;
  plot.first_ms = peer.first_ms();
  plot.step_ms = std::max(250.0, span_ms / most_values);
  const double half_ms = std::max(500.0, plot.step_ms / 2);
  for (int step = 0; step * plot.step_ms <= span_ms; ++step) {
    const double from_ms = plot.first_ms + std::max(0.0, step * plot.step_ms - half_ms);
    const double to_ms = plot.first_ms + std::min(span_ms, step * plot.step_ms + half_ms);
    const LinkFigures figures =
        messages.traffic.figures(index_of(peer.name), index_of(peer.link.partner), from_ms, to_ms);
    plot.values.push_back(plot.figure == LinkFigure::round_trip ? figures.rtt_ms.value_or(NAN)
                          : plot.figure == LinkFigure::loss
                              ? figures.loss.value_or(NAN)
                              : figures.bytes.value_or(NAN) * 1000 / (to_ms - from_ms));
  }
  // Where a game logs sizes, a second with none is a second of silence.
  if (plot.figure == LinkFigure::bytes &&
      !std::ranges::all_of(plot.values, [](double value) { return std::isnan(value); }))
    std::ranges::replace_if(plot.values, [](double value) { return std::isnan(value); }, 0);
}

}  // namespace

double LinkPlot::at(double time_ms) const {
  const double index = std::round((time_ms - first_ms) / step_ms);
  return index >= 0 && index < static_cast<double>(values.size()) ? values[static_cast<std::size_t>(index)]
                                                                  : NAN;
}

std::string LinkPlot::text_of(double value) const {
  if (!std::isfinite(value)) return "none";
  if (figure == LinkFigure::loss) return fmt::format("{:.1f}%", 100 * value);
  return fmt::format("{:.0f}{}", value, figure == LinkFigure::round_trip ? " ms" : "");
}

bool LinkPlots::pinned(const std::string& peer, LinkFigure figure) const {
  return std::ranges::any_of(plots_, is_plot_of(peer, figure));
}

std::vector<LinkPin> LinkPlots::all_pinned() const {
  std::vector<LinkPin> all(plots_.size());
  std::ranges::transform(plots_, all.begin(),
                         [](const LinkPlot& plot) { return LinkPin{plot.peer, plot.figure}; });
  return all;
}

void LinkPlots::set_pinned(const std::vector<LinkPin>& all) {
  plots_.clear();
  for (const auto& [peer, figure] : all) plots_.push_back({peer, figure});
  filled_from_.reset();
}

void LinkPlots::update(const OpenMatch& match) {
  if (!match.messages() || !changed(filled_from_, match.messages())) return;
  for (LinkPlot& plot : plots_) {
    plot.values.clear();
    if (const MatchPeer* peer = match->find(plot.peer)) fill_link_plot(plot, *peer, *filled_from_);
  }
}

}  // namespace tickscope::ui
