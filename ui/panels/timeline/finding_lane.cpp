#include "ui/panels/timeline/finding_lane.h"

#include "ui/model/changed.h"
#include "ui/panels/widgets.h"

namespace tickscope::ui {
namespace {

std::optional<std::size_t> nearest_bar(const TimeScale& scale, const FindingList& findings, double x) {
  std::optional<std::size_t> best;
  double best_gap = em(0.35F);
  for (std::size_t i = findings.first_from(scale.tick_at(x - em())); i < findings.size(); ++i) {
    const double at = scale.x_of(start_of(findings[i]));
    if (at > x + em()) break;
    // In a crowd, a fault is the one that was meant.
    const double gap = std::abs(at - x) - (findings[i].severity == Severity::fault ? 2 : 0);
    if (gap >= best_gap) continue;
    best_gap = gap;
    best = i;
  }
  return best;
}

}  // namespace

void FindingLane::paint(Canvas& canvas, const TimeScale& scale, const FindingsRef& findings) {
  if (!findings || place.bottom <= place.top) return;
  if (view_->timeline.bar_of == nullptr) {
    paint_spans(canvas, scale, *findings);
    return;
  }
  if (changed(sorted_for_, std::pair{findings, &colors()})) sort_into_layers(*findings);
  if (bars_.begin(findings, scale, place)) {
    for (const auto& [number, layer] : layers_) bars_.add(scale, layer.ticks, layer.style);
  }
  bars_.paint(canvas);
}

void FindingLane::sort_into_layers(const FindingList& findings) {
  layers_.clear();
  for (const Finding& finding : findings.all()) {
    const BarStyle style = view_->timeline.bar_of(finding);
    Layer& layer = layers_[style.layer];
    layer.style = style;
    layer.ticks.push_back(start_of(finding));
  }
}

void FindingLane::paint_spans(Canvas& canvas, const TimeScale& scale, const FindingList& findings) const {
  const std::vector<Finding>& all = findings.all();
  const ImU32 color = colors().*view_->timeline.span_color;
  const Tick first = scale.ticks().first;
  double drawn_to = scale.left;
  // Each turn takes all that start in one column, and the first takes all that start to the left of the view.
  for (auto it = all.begin(); it != all.end() && scale.x_of(start_of(*it)) <= scale.right();) {
    const Tick start = start_of(*it);
    const double from = scale.x_of(start) - 1;
    it = skip_to(it, all.end(), start < first ? first : scale.next_column(start), start_of);
    const double to = std::min(scale.x_of(findings.reach_of(it - all.begin() - 1)) + 2, scale.right());
    if (to > drawn_to) {
      canvas.screen_box({std::max(from, drawn_to), place.top + em(0.35F)}, {to, place.bottom - em(0.3F)},
                        {.fill = faded(color, 0.45F)});
    }
    drawn_to = std::max(drawn_to, to);
    if (from >= scale.left - 1)
      canvas.screen_box({from, place.top + 3}, {from + 3, place.bottom - 2}, {.fill = color});
  }
}

std::optional<std::size_t> FindingLane::pick(const TimeScale& scale, const FindingsRef& findings,
                                             Vec2d mouse) const {
  if (!findings || !place.holds(mouse.y)) return std::nullopt;
  if (view_->timeline.bar_of != nullptr) return nearest_bar(scale, *findings, mouse.x);
  const std::vector<std::size_t> near =
      findings->under_way({scale.tick_at(mouse.x - em(0.35F)), scale.tick_at(mouse.x + em(0.35F))}, 1);
  return near.empty() ? std::nullopt : std::optional(near[0]);
}

}  // namespace tickscope::ui
