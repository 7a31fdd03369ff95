#include "ui/panels/timeline/timeline.h"

#include <fmt/core.h>

#include "ui/model/changed.h"
#include "ui/panels/widgets.h"

namespace tickscope::ui {
namespace {

/// The height of the comparison's error and of each pinned plot.
constexpr float plot_em = 2.6F;

std::size_t plot_count(const Workspace& workspace) {
  return workspace.plots.series().size() + workspace.link_plots.all().size() +
         (workspace.comparer.other() ? 1 : 0);
}

}  // namespace

Timeline::Timeline() {
  for (const FindingView& view : finding_views()) finding_lanes_.emplace_back(view);
}

float Timeline::extra_height(const Workspace& workspace) {
  // A match's usual lanes give up some of their height to its peers.
  const float peers = std::max(0.0F, PeerLanes::wanted_height(workspace) - em(1.5F));
  return peers + RollbackLanes::wanted_height(workspace) +
         em(plot_em) * static_cast<float>(plot_count(workspace));
}

void Timeline::lay_out(const Workspace& workspace, double height) {
  const auto plots = static_cast<double>(plot_count(workspace));
  ruler_ = {0, em(1.5F)};
  scale_.all_lanes = {ruler_.bottom, height};
  const double wanted = PeerLanes::wanted_height(workspace);
  const bool has_inputs = wanted == 0 || !workspace.current().notes().inputs.by_tick().empty();
  const auto applies = [&](const FindingLane& lane) {
    return workspace.current().source_of(*lane.view().kind).applies();
  };
  const auto usual =
      static_cast<double>(std::ranges::count_if(finding_lanes_, applies) + (has_inputs ? 2 : 1));
  const double rollbacks_height = std::min<double>(RollbackLanes::wanted_height(workspace), height / 3);
  const double least = ruler_.bottom + rollbacks_height + usual * em();
  const double plot_height =
      std::clamp<double>((height - least - wanted / 2) / std::max(plots, 1.0), 0, em(plot_em));
  // Room to spare goes to the peers, where it spreads the messages out.
  const double spare = height - ruler_.bottom - rollbacks_height - plot_height * plots;
  const double peers_height =
      wanted > 0 ? std::max({0.0, std::min(wanted, spare - usual * em()), spare - usual * em(1.3F)}) : 0;
  const double lane_height = std::floor((spare - peers_height) / usual);
  double y = ruler_.bottom;
  const auto next = [&](double tall) { return Lane{std::exchange(y, y + tall), y}; };
  peers_.place = next(std::floor(peers_height));
  rollbacks_.place = next(std::floor(rollbacks_height));
  inputs_ = next(has_inputs ? lane_height : 0);
  for (FindingLane& lane : finding_lanes_) lane.place = next(applies(lane) ? lane_height : 0);
  marks_ = next(lane_height);
  errors_ = next(workspace.comparer.other() ? plot_height : 0);
  plots_.resize(workspace.plots.series().size());
  for (Lane& lane : plots_) lane = next(plot_height);
  link_plots_.resize(workspace.link_plots.all().size());
  for (Lane& lane : link_plots_) lane = next(plot_height);
}

void Timeline::follow_playhead(const Workspace& workspace) {
  const FrameSource& frames = workspace.current().frames;
  TickRange range = workspace.document.ticks();
  range.last = std::max(range.last, frames.planned().last);
  // Live play grows the axis in steps, so that the events on it hold still.
  if (const std::int64_t step = std::llround(15 * workspace.header().tick_hz) + 1;
      workspace.document.live_play() != nullptr || frames.growing)
    range.last = Tick{(raw(range.last) / step + 1) * step};
  scale_.axis.set_range(range);
  if (changed(shown_tick_, workspace.playhead.tick()) && !(scrubbing_ && ImGui::GetIO().MouseDown[0]))
    scale_.axis.reveal(shown_tick_);
}

void Timeline::paint_lane_names(Canvas& canvas, const Workspace& workspace) const {
  const auto paint = [&](const Lane& lane, const std::string& name) {
    if (lane.bottom <= lane.top) return;
    canvas.screen_box({scale_.left, lane.top + 1}, {scale_.right() + 1, lane.bottom},
                      {.fill = colors().backdrop});
    canvas.screen_text({0, (lane.top + lane.bottom - em()) / 2}, name, colors().muted);
  };
  paint(inputs_, "Inputs");
  for (const FindingLane& lane : finding_lanes_) paint(lane.place, std::string(lane.view().kind->plural));
  paint(marks_, "Marks");
  paint(errors_, "Error");
  for (std::size_t i = 0; i < plots_.size(); ++i) {
    const Plotted& what = workspace.plots.series()[i].what();
    const std::string name = shortened_text(what.name.value_or(name_of(what.quantity)), em(3));
    paint({plots_[i].top + 2, plots_[i].bottom}, fmt::format("{} {}", icons::close, name));
  }
  for (std::size_t i = 0; i < link_plots_.size(); ++i) {
    const char* name = std::array{"trip", "loss", "bytes"}[raw(workspace.link_plots.all()[i].figure)];
    paint({link_plots_[i].top + 2, link_plots_[i].bottom}, fmt::format("{} {}", icons::close, name));
  }
}

void Timeline::paint_ruler(Canvas& canvas, const Recording& recording) const {
  const double ticks_a_pixel = scale_.axis.span() / scale_.width;
  const Tick first = scale_.tick_at(scale_.left);
  const double label_width =
      canvas
          .text_size(fmt::format("{}  {}", scale_.tick_at(scale_.right()),
                                 clock_text(elapsed_ms(recording, scale_.tick_at(scale_.right())))))
          .x;
  const auto major =
      static_cast<std::int64_t>(round_step(std::max(1.0, (label_width + em(1.5F)) * ticks_a_pixel)));
  const std::int64_t minor = major % 10 == 0 ? major / 10 : 1;
  for (Tick tick{raw(first) / minor * minor}; scale_.x_of(tick) <= scale_.right(); tick = tick + minor) {
    const double x = scale_.x_of(tick);
    if (x < scale_.left) continue;
    const bool labelled = raw(tick) % major == 0;
    canvas.screen_line({x, labelled ? ruler_.top + em(0.2F) : ruler_.bottom - em(0.25F)}, {x, ruler_.bottom},
                       {faded(colors().muted, labelled ? 0.7F : 0.4F)});
    if (!labelled) continue;
    canvas.screen_line({x, ruler_.bottom}, {x, canvas.camera().size.y}, {faded(colors().text, 0.05F)});
    const std::string number = fmt::format("{}  ", tick);
    if (x + label_width + em(0.3F) > canvas.camera().size.x) continue;
    canvas.screen_text({x + em(0.3F), ruler_.top + em(0.1F)}, number, colors().text);
    canvas.screen_text({x + em(0.3F) + canvas.text_size(number).x, ruler_.top + em(0.1F)},
                       clock_text(elapsed_ms(recording, tick)), faded(colors().muted, 0.8F));
  }
}

void Timeline::paint_events(Canvas& canvas, const OpenRecording& recording) {
  if (const auto& ticks = recording.index.input_ticks(); input_bars_.begin(ticks, scale_, inputs_))
    input_bars_.add(scale_, *ticks, {faded(colors().accent, 0.85F), 0.55});
  input_bars_.paint(canvas);
  for (FindingLane& lane : finding_lanes_)
    lane.paint(canvas, scale_, recording.source_of(*lane.view().kind).findings());
  if (const auto& marks = recording.marks.snapshot(); mark_bars_.begin(marks, scale_, marks_)) {
    mark_bars_.add(scale_, *marks, &Mark::tick, [](const Mark& mark) {
      return BarStyle{faded(colors().warning, mark.simulated ? 0.6F : 1), 0.6, 1};
    });
  }
  mark_bars_.paint(canvas);
}

void Timeline::paint_flags(Canvas& canvas, const Workspace& workspace) const {
  const OpenRecording& current = workspace.current();
  const double bottom = canvas.camera().size.y;
  const auto shade = [&](Tick from, Tick to, ImU32 color) {
    const double x0 = std::clamp(scale_.x_of(from), scale_.left, scale_.right());
    canvas.screen_box({x0, ruler_.bottom}, {std::clamp(scale_.x_of(to), x0, scale_.right()), bottom},
                      {.fill = color});
  };
  if (current.frames.filling())
    shade(current.frames.ready() ? workspace.document.ticks().last : workspace.document.ticks().first,
          current.frames.planned().last, faded(colors().hovered, 0.7F));
  for (const TickRange& gap : current.integrity.gaps())
    shade(gap.first, gap.last + 1, faded(colors().bad, 0.3F));
  if (const auto& range = workspace.playhead.range)
    shade(range->first, range->last, faded(colors().accent, 0.2F));
  double y = ruler_.bottom + em(0.1F);
  const auto flag = [&](Tick tick, const std::string& label, ImU32 color) {
    const double x = scale_.x_of(tick);
    if (x < scale_.left || x > scale_.right()) return;
    canvas.screen_line({x, ruler_.bottom}, {x, bottom}, {color, 0, 1.5F, true});
    const Vec2d size = canvas.text_size(label) + Vec2d{em(0.5F), 0};
    const Vec2d at{x + size.x + 3 < scale_.right() ? x + 3 : x - 3 - size.x, std::exchange(y, y + em(1.2F))};
    canvas.screen_box(at, at + size, {.fill = faded(colors().backdrop, 0.85F)}, 0.2F);
    canvas.screen_text(at + Vec2d{em(0.25F), 0}, label, color);
  };
  if (const auto& range = workspace.playhead.range) {
    const double ms = current.recording().time_ms(range->last) - current.recording().time_ms(range->first);
    flag(range->first, fmt::format("{} ticks, {}", range->last - range->first, clock_text(ms)),
         colors().accent);
  }
  if (current.fork) flag(*current.fork, "branches here", colors().accent);
  if (!current.integrity.gaps().empty()) flag(current.integrity.gaps()[0].first, "lost ticks", colors().bad);
  if (const Verification* verified = current.integrity.verification();
      verified != nullptr && verified->divergence)
    flag(verified->divergence->tick, "a new simulation diverges here", colors().bad);
  if (const Comparison* compared = workspace.comparer.result(); compared != nullptr && compared->difference)
    flag(compared->difference->tick, "First difference", colors().compared);
}

void Timeline::paint_playhead(Canvas& canvas, const Workspace& workspace) const {
  const Playhead& playhead = workspace.playhead;
  const double x = scale_.x_of(playhead.tick(), playhead.playing() ? 0 : playhead.share());
  if (!scale_.shows(x)) return;
  const ImU32 color = workspace.live.at_tip() || workspace.playback.tailing() ? colors().bad : colors().text;
  canvas.screen_line({x, ruler_.bottom - em(0.3F)}, {x, scale_.all_lanes.bottom}, {color, 0, 1.5F});
  canvas.screen_box({x - em(0.25F), ruler_.bottom - em(0.45F)}, {x + em(0.25F) + 1, ruler_.bottom + 1},
                    {.fill = color}, 0.15F);
}

void Timeline::draw(const Context& context) {
  const Workspace& workspace = context.workspace();
  const ImVec2 size{std::max(ImGui::GetContentRegionAvail().x, em(8)),
                    std::max(ImGui::GetContentRegionAvail().y, em(4))};
  scale_.corner = ImGui::GetCursorScreenPos();
  scale_.left = em(workspace.current().match ? 5.2F : 4.2F);
  scale_.width = size.x - scale_.left - em(0.4F);
  lay_out(workspace, size.y);
  follow_playhead(workspace);

  ImGui::InvisibleButton("timeline", size,
                         ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonRight |
                             ImGuiButtonFlags_MouseButtonMiddle);
  context.landmarks["ruler"] = {scale_.on_screen({scale_.left, 0}),
                                scale_.on_screen({scale_.right(), ruler_.bottom})};
  const Vec2d mouse = from_imgui(ImGui::GetIO().MousePos) - from_imgui(scale_.corner);
  if (ImGui::IsItemHovered() || ImGui::IsItemActive()) {
    handle_mouse(context, mouse);
    describe_hover(context, mouse);
  }

  Canvas canvas(*ImGui::GetWindowDrawList(), context.fonts, {.size = from_imgui(size)}, scale_.corner);
  paint_lane_names(canvas, workspace);
  peers_.paint(context, canvas, scale_);
  rollbacks_.paint(context, canvas, scale_);
  paint_ruler(canvas, workspace.current().recording());
  if (const FindingView* view = view_of_selected(context);
      view != nullptr && view->timeline.paint_selected != nullptr)
    view->timeline.paint_selected(context, canvas, scale_);
  paint_events(canvas, workspace.current());
  for (std::size_t i = 0; i < plots_.size(); ++i)
    paint_plot(canvas, workspace.plots.series()[i], plots_[i], workspace);
  for (std::size_t i = 0; i < link_plots_.size(); ++i)
    paint_link_plot(canvas, workspace.link_plots.all()[i], link_plots_[i], workspace);
  if (workspace.comparer.other()) paint_errors(canvas, workspace.comparer, workspace.header());
  paint_flags(canvas, workspace);
  paint_playhead(canvas, workspace);
}

}  // namespace tickscope::ui
