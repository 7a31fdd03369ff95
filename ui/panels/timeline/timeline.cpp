#include "ui/panels/timeline/timeline.h"

#include <fmt/core.h>

#include "ui/model/changed.h"
#include "ui/panels/widgets.h"

namespace tickscope::ui {
namespace {

/// The height of the comparison's error and of each pinned plot.
constexpr float plot_em = 3.3F;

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
  const auto paint = [&](const Lane& lane, const std::string& name, ImU32 color = colors().muted) {
    if (lane.bottom <= lane.top) return;
    canvas.screen_box({scale_.left, lane.top + 1}, {scale_.right() + 1, lane.bottom},
                      {.fill = colors().backdrop});
    canvas.screen_text({0, (lane.top + lane.bottom - em()) / 2}, name, color);
  };
  paint(inputs_, "Inputs");
  for (const FindingLane& lane : finding_lanes_) {
    const FindingKind& kind = *lane.view().kind;
    paint(lane.place, std::string(kind.plural),
          workspace.filters.narrows(kind) ? colors().accent : colors().muted);
  }
  paint(marks_, "Marks");
  paint(errors_, "Error");
  for (const auto* lanes : {&plots_, &link_plots_}) {
    for (const Lane& lane : *lanes) paint({lane.top + 2, lane.bottom}, fmt::format("{} Unpin", icons::close));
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
    const auto is_in_the_way = [&](const Flag& flag) {
      return flag.left < x + label_width + em(0.5F) && x < flag.right;
    };
    if (x + label_width + em(0.3F) > canvas.camera().size.x || std::ranges::any_of(flags_, is_in_the_way))
      continue;
    canvas.screen_text({x + em(0.3F), ruler_.top + em(0.1F)}, number, colors().text);
    canvas.screen_text({x + em(0.3F) + canvas.text_size(number).x, ruler_.top + em(0.1F)},
                       clock_text(elapsed_ms(recording, tick)), faded(colors().muted, 0.8F));
  }
}

void Timeline::paint_events(Canvas& canvas, const Workspace& workspace) {
  const OpenRecording& recording = workspace.current();
  if (const auto& ticks = recording.index.input_ticks(); input_bars_.begin(ticks, scale_, inputs_))
    input_bars_.add(scale_, *ticks, {faded(colors().accent, 0.85F), 0.55});
  input_bars_.paint(canvas);
  for (FindingLane& lane : finding_lanes_)
    lane.paint(canvas, scale_, workspace.filters.listed(recording.source_of(*lane.view().kind)));
  if (const auto& marks = recording.marks.snapshot(); mark_bars_.begin(marks, scale_, marks_)) {
    mark_bars_.add(scale_, *marks, &Mark::tick, [](const Mark& mark) {
      return BarStyle{faded(colors().warning, mark.simulated ? 0.6F : 1), 0.6, 1};
    });
  }
  mark_bars_.paint(canvas);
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

void Timeline::zoom_to(std::optional<TickRange> ticks) {
  scale_.axis.zoom(0, 1e-18);
  if (!ticks) return;
  scale_.axis.zoom(0, scale_.axis.span() / (1.25 * static_cast<double>(ticks->last - ticks->first + 1)));
  scale_.axis.pan(0.1 - scale_.axis.place_of(ticks->first));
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
  for (const FindingLane& lane : finding_lanes_) {
    if (lane.place.bottom > lane.place.top)
      context.landmarks[noun_of(*lane.view().kind) + " lane"] = {
          scale_.on_screen({scale_.left, lane.place.top}),
          scale_.on_screen({scale_.right(), lane.place.bottom})};
  }
  const Vec2d mouse = from_imgui(ImGui::GetIO().MousePos) - from_imgui(scale_.corner);
  if (ImGui::IsItemHovered() || ImGui::IsItemActive()) {
    handle_mouse(context, mouse);
    describe_hover(context, mouse);
  }

  Canvas canvas(*ImGui::GetWindowDrawList(), context.fonts, {.size = from_imgui(size)}, scale_.corner);
  paint_lane_names(canvas, workspace);
  peers_.paint(context, canvas, scale_);
  rollbacks_.paint(context, canvas, scale_);
  place_flags(canvas, workspace);
  paint_ruler(canvas, workspace.current().recording());
  if (const FindingView* view = view_of_selected(context);
      view != nullptr && view->timeline.paint_selected != nullptr)
    view->timeline.paint_selected(context, canvas, scale_);
  paint_events(canvas, workspace);
  captions_.clear();
  for (std::size_t i = 0; i < plots_.size(); ++i)
    paint_plot(canvas, workspace.plots.series()[i], plots_[i], workspace);
  for (std::size_t i = 0; i < link_plots_.size(); ++i)
    paint_link_plot(canvas, workspace.link_plots.all()[i], link_plots_[i], workspace);
  if (workspace.comparer.other()) paint_errors(canvas, workspace.comparer, workspace.header());
  paint_shades(canvas, workspace);
  paint_flags(context, canvas);
  paint_playhead(canvas, workspace);
}

}  // namespace tickscope::ui
