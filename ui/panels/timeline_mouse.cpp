// What the mouse does on the timeline: scrubbing, zooming, picking and hover details.
#include <fmt/core.h>

#include "ui/panels/timeline.h"
#include "ui/panels/widgets.h"

namespace tickscope::ui {

std::optional<std::size_t> Timeline::shot_near(const Take& take, double x) const {
  const std::vector<Verdict>& verdicts = take.judged().verdicts;
  std::optional<std::size_t> best;
  double best_gap = em(0.35F);
  for (auto it = std::ranges::lower_bound(verdicts, tick_at(x - em()), {}, &Verdict::tick);
       it != verdicts.end() && x_of(it->tick) <= x + em(); ++it) {
    // In a crowd, a dispute is the one that was meant.
    const double gap = std::abs(x_of(it->tick) - x) - (it->disputed() ? 2 : 0);
    if (gap >= best_gap) continue;
    best_gap = gap;
    best = it - verdicts.begin();
  }
  return best;
}

const Glitch* Timeline::glitch_near(const Take& take, double x) const {
  const std::vector<const Glitch*> near =
      take.glitches_in({tick_at(x - em(0.35F)), tick_at(x + em(0.35F))}, 1);
  return near.empty() ? nullptr : near[0];
}

void Timeline::handle_mouse(const Context& context, Vec2d mouse) {
  Session& session = context.session;
  const ImGuiIO& io = ImGui::GetIO();
  if (ImGui::IsItemHovered() && io.MouseWheel != 0)
    axis_.zoom((mouse.x - left_) / width_, std::pow(1.4, io.MouseWheel));
  if (ImGui::IsItemHovered() && io.MouseWheelH != 0) axis_.pan(io.MouseWheelH * 0.05);
  if (ImGui::IsItemActive() && (io.MouseDown[1] || io.MouseDown[2])) axis_.pan(io.MouseDelta.x / width_);
  if (ImGui::IsItemClicked() && mouse.x < left_ - em(0.5F)) {
    const auto plot = std::ranges::find_if(plots_, [&](const Lane& lane) { return lane.holds(mouse.y); });
    if (plot != plots_.end()) {
      session.plots.toggle(session.plots.series()[plot - plots_.begin()].what());
      plots_.pop_back();
    }
    scrubbing_ = false;
  } else if (ImGui::IsItemClicked()) {
    const auto shot = shots_.holds(mouse.y) ? shot_near(session.take(), mouse.x) : std::nullopt;
    const Glitch* glitch = glitches_.holds(mouse.y) ? glitch_near(session.take(), mouse.x) : nullptr;
    scrubbing_ = !shot && glitch == nullptr;
    range_from_ =
        io.KeyShift ? std::optional(std::clamp(tick_at(mouse.x), session.ticks().first, session.ticks().last))
                    : std::nullopt;
    if (glitch != nullptr) session.select_glitch(*glitch);
    if (marks_.holds(mouse.y)) context.view.right_tab = Tab::marks;
    if (shot) session.select_shot(*shot);
    if (inputs_.holds(mouse.y)) context.view.right_tab = Tab::inputs;
  }
  if (!ImGui::IsItemActive() || !io.MouseDown[0]) return;
  scrubbing_ = scrubbing_ || ImGui::IsMouseDragging(ImGuiMouseButton_Left);
  if (!scrubbing_) return;
  Tick tick = tick_at(std::clamp(mouse.x, left_ - 1, left_ + width_ + 1));
  // A click in the inputs lane lands on the input that is drawn there, and not a tick or two beside it.
  const InputLog::Map& inputs = session.take().notes().inputs.by_tick();
  const auto near = inputs.lower_bound(tick_at(mouse.x - em(0.25F)));
  if (inputs_.holds(mouse.y) && !inputs.contains(tick) && near != inputs.end() &&
      std::abs(x_of(near->first) - mouse.x) <= em(0.25F))
    tick = near->first;
  session.seek(tick);
  if (!range_from_) return;
  const Tick to = session.playhead.tick();
  session.playhead.range =
      to != range_from_ ? std::optional(TickRange{std::min(to, *range_from_), std::max(to, *range_from_)})
                        : std::nullopt;
}

void Timeline::describe_hover(const Context& context, Vec2d mouse) const {
  const Take& take = context.session.take();
  const Tick tick = tick_at(mouse.x);
  if (ImGui::IsItemActive() || mouse.x < left_ || !context.session.ticks().contains(tick)) return;
  std::string tip = fmt::format("Tick {}, {}", tick, clock_text(elapsed_ms(take.recording(), tick)));
  if (const auto shot = shots_.holds(mouse.y) ? shot_near(take, mouse.x) : std::nullopt) {
    const Verdict& verdict = take.judged().verdicts[*shot];
    tip = fmt::format("Shot {} by {} at tick {}\n{}", verdict.id, verdict.shooter_name, verdict.tick,
                      verdict.explanation);
  }
  if (inputs_.holds(mouse.y)) {
    for (const Action& action : take.notes().inputs.at(tick))
      tip.append("\n").append(action_text(action).substr(0, 120));
  }
  const std::vector<Mark>& marks = take.marks().all();
  for (auto mark = std::ranges::lower_bound(marks, tick_at(mouse.x - em(0.4F)), {}, &Mark::tick);
       marks_.holds(mouse.y) && mark != marks.end() && x_of(mark->tick) < mouse.x + em(0.4F) &&
       tip.size() < 1000;
       ++mark)
    tip.append("\n").append(mark->text);
  if (const Glitch* glitch = glitches_.holds(mouse.y) ? glitch_near(take, mouse.x) : nullptr)
    tip.append("\n").append(glitch->message);
  tooltip(tip.substr(0, 1000));
}

}  // namespace tickscope::ui
