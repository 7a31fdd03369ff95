#include "ui/panels/timeline.h"

#include <fmt/core.h>

#include "ui/model/changed.h"
#include "ui/panels/widgets.h"

namespace tickscope::ui {
namespace {

/// The first item after `from` whose tick is at least this one. It is usually near, so the search starts
/// there.
template <class Iterator, class TickOf>
Iterator skip_to(Iterator from, Iterator end, Tick tick, TickOf tick_of) {
  std::ptrdiff_t step = 1;
  for (; end - from > step && std::invoke(tick_of, from[step]) < tick; step *= 2) from += step;
  return std::ranges::lower_bound(from + 1, from + std::min(step, end - from), tick, {}, tick_of);
}

}  // namespace

void Timeline::lay_out(const Session& session, double height) {
  const std::size_t plot_count = session.plots.series().size() + (session.ghost() != nullptr ? 1 : 0);
  ruler_ = {0, em(1.5F)};
  const double plot_height =
      std::min<double>(em(plot_em), (height - em(5.5F)) / std::max<double>(plot_count, 1));
  const double lane_height =
      std::floor((height - ruler_.bottom - plot_height * static_cast<double>(plot_count)) / 4);
  double y = ruler_.bottom;
  const auto next = [&](double tall) { return Lane{std::exchange(y, y + tall), y}; };
  for (Lane* lane : {&inputs_, &shots_, &glitches_, &marks_}) *lane = next(lane_height);
  errors_ = next(session.ghost() != nullptr ? plot_height : 0);
  plots_.resize(session.plots.series().size());
  for (Lane& lane : plots_) lane = next(plot_height);
}

void Timeline::paint_glitches(Canvas& canvas, const Take& take) const {
  const std::vector<Glitch>& glitches = take.glitches()->glitches;
  const Tick first = tick_at(left_);
  double drawn_to = left_;
  // Each turn takes all that start in one column, and the first takes all that start to the left of the view.
  for (auto it = glitches.begin(); it != glitches.end() && x_of(it->tick) <= left_ + width_;) {
    const double from = x_of(it->tick) - 1;
    it = skip_to(it, glitches.end(), it->tick < first ? first : next_column(it->tick), &Glitch::tick);
    const double to = std::min(x_of(take.glitches_last_until(it - glitches.begin() - 1)) + 2, left_ + width_);
    if (to > drawn_to) {
      canvas.screen_box({std::max(from, drawn_to), glitches_.top + em(0.35F)},
                        {to, glitches_.bottom - em(0.3F)}, {.fill = faded(colors().glitch, 0.45F)});
    }
    drawn_to = std::max(drawn_to, to);
    if (from >= left_ - 1)
      canvas.screen_box({from, glitches_.top + 3}, {from + 3, glitches_.bottom - 2},
                        {.fill = colors().glitch});
  }
}

void Timeline::paint_ruler(Canvas& canvas, const Recording& recording) const {
  const double ticks_a_pixel = axis_.span() / width_;
  const Tick first = tick_at(left_);
  const double label_width =
      canvas
          .text_size(fmt::format("{}  {}", tick_at(left_ + width_),
                                 clock_text(elapsed_ms(recording, tick_at(left_ + width_)))))
          .x;
  const auto major =
      static_cast<std::int64_t>(round_step(std::max(1.0, (label_width + em(1.5F)) * ticks_a_pixel)));
  const std::int64_t minor = major % 10 == 0 ? major / 10 : 1;
  for (Tick tick{raw(first) / minor * minor}; x_of(tick) <= left_ + width_; tick = tick + minor) {
    const double x = x_of(tick);
    if (x < left_) continue;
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

void Timeline::place_events(const Take& take) {
  bars_.clear();
  const Tick first = tick_at(left_);
  const Tick last = tick_at(left_ + width_);
  const double half = std::clamp(0.3 * width_ / axis_.span(), 0.5, em(0.2F) * 1.0);
  const auto bar = [&](Tick tick, const Lane& lane, double share, double extra, ImU32 color) {
    const double x = x_of(tick) + 0.5;
    const double inset = (lane.bottom - lane.top) * (1 - share) / 2;
    const Bar fresh{{x - half - extra, lane.top + inset}, {x + half + extra, lane.bottom - inset}, color};
    Bar* last_bar = bars_.empty() ? nullptr : &bars_.back();
    if (last_bar != nullptr && last_bar->color == color && last_bar->low.y == fresh.low.y &&
        last_bar->high.x >= fresh.low.x) {
      last_bar->high.x = fresh.high.x;
    } else if (x >= left_) {
      bars_.push_back(fresh);
    }
  };
  const auto for_each_column = [&](const std::vector<Tick>& ticks, const Lane& lane, double share,
                                   double extra, ImU32 color) {
    for (auto it = std::ranges::lower_bound(ticks, first); it != ticks.end() && *it <= last;
         it = skip_to(it, ticks.end(), next_column(*it), std::identity{}))
      bar(*it, lane, share, extra, color);
  };
  for_each_column(take.input_ticks(), inputs_, 0.55, 0, faded(colors().accent, 0.85F));
  // Disputes are taller as well as coloured, and go on top.
  for (const Outcome outcome : {Outcome::unknown, Outcome::agreed, Outcome::gifted, Outcome::denied}) {
    const bool disputed = outcome >= Outcome::denied;
    for_each_column(take.judged().ticks[raw(outcome)], shots_, disputed ? 0.85 : 0.4, disputed ? 1 : 0,
                    faded(color_of(outcome), disputed ? 1 : 0.75F));
  }
  const std::vector<Mark>& marks = take.marks().all();
  for (auto it = std::ranges::lower_bound(marks, first, {}, &Mark::tick);
       it != marks.end() && it->tick <= last;
       it = skip_to(it, marks.end(), next_column(it->tick), &Mark::tick)) {
    bar(it->tick, marks_, 0.6, 1, faded(colors().warning, it->simulated ? 0.6F : 1));
  }
}

std::pair<double, double> Timeline::paint_shot_stretch(Canvas& canvas, const ShotFocus& focus,
                                                       const Recording& recording) const {
  const auto x_at = [&](ShotMoment moment) {
    const TickPlace place = focus.place_of(recording, moment);
    return x_of(place.tick, place.share);
  };
  const double saw = x_at(ShotMoment::shooter_saw);
  const double tested = x_at(ShotMoment::server_tested);
  const double arrival = x_at(ShotMoment::arrival);
  // In a long recording the stretch is less than a pixel, and must still be seen.
  const double from = std::clamp(std::min({saw, tested, arrival - em(0.4F)}), left_, left_ + width_);
  const double to = std::clamp(arrival + 1, from, left_ + width_);
  const double bottom = canvas.camera().size.y;
  canvas.screen_box({from, ruler_.bottom}, {to, bottom}, {.fill = faded(colors().shooter_saw, 0.22F)});
  for (const auto& [x, pen] : {std::pair{arrival, Pen{colors().present}},
                               {tested, Pen{colors().server_tested}},
                               {saw, Pen{colors().shooter_saw, 0, 1, true}}}) {
    if (x >= left_ && x <= left_ + width_) canvas.screen_line({x, ruler_.bottom}, {x, bottom}, pen);
  }
  return {from, to};
}

void Timeline::paint_flags(Canvas& canvas, Session& session) const {
  const Take& take = session.take();
  const double bottom = canvas.camera().size.y;
  const auto shade = [&](Tick from, Tick to, ImU32 color) {
    const double x0 = std::clamp(x_of(from), left_, left_ + width_);
    canvas.screen_box({x0, ruler_.bottom}, {std::clamp(x_of(to), x0, left_ + width_), bottom},
                      {.fill = color});
  };
  if (take.filling())
    shade(take.ready() ? session.ticks().last : session.ticks().first, take.planned().last,
          faded(colors().hovered, 0.7F));
  for (const TickRange& gap : take.gaps()) shade(gap.first, gap.last + 1, faded(colors().bad, 0.3F));
  if (const auto& range = session.playhead.range)
    shade(range->first, range->last, faded(colors().accent, 0.2F));
  double y = ruler_.bottom + em(0.1F);
  const auto flag = [&](Tick tick, const std::string& label, ImU32 color) {
    const double x = x_of(tick);
    if (x < left_ || x > left_ + width_) return;
    canvas.screen_line({x, ruler_.bottom}, {x, bottom}, {color, 0, 1.5F, true});
    const Vec2d size = canvas.text_size(label) + Vec2d{em(0.5F), 0};
    const Vec2d at{x + size.x + 3 < left_ + width_ ? x + 3 : x - 3 - size.x, std::exchange(y, y + em(1.2F))};
    canvas.screen_box(at, at + size, {.fill = faded(colors().backdrop, 0.85F)}, 0.2F);
    canvas.screen_text(at + Vec2d{em(0.25F), 0}, label, color);
  };
  if (const auto& range = session.playhead.range) {
    const double ms = take.recording().time_ms(range->last) - take.recording().time_ms(range->first);
    flag(range->first, fmt::format("{} ticks, {}", range->last - range->first, clock_text(ms)),
         colors().accent);
  }
  if (take.fork) flag(*take.fork, "branches here", colors().accent);
  if (!take.gaps().empty()) flag(take.gaps()[0].first, "lost to damage", colors().bad);
  if (take.verification && take.verification->divergence)
    flag(take.verification->divergence->tick, "a new simulation diverges here", colors().bad);
  if (const Ghost* ghost = session.ghost();
      ghost != nullptr && ghost->result() && ghost->result()->difference)
    flag(ghost->result()->difference->tick, "they part here", colors().ghost);
}

void Timeline::draw(const Context& context) {
  Session& session = context.session;
  const Take& take = session.take();
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const ImVec2 size{std::max(ImGui::GetContentRegionAvail().x, em(8)),
                    std::max(ImGui::GetContentRegionAvail().y, em(4))};
  left_ = em(4.2F);
  width_ = size.x - left_ - em(0.4F);
  lay_out(session, size.y);

  TickRange range{session.ticks().first, std::max(session.ticks().last, take.planned().last)};
  // Live play grows the axis in steps, so that the events on it hold still.
  if (const std::int64_t step = std::llround(15 * take.header().tick_hz) + 1;
      session.live() != nullptr || take.growing)
    range.last = Tick{(raw(range.last) / step + 1) * step};
  axis_.set_range(range);
  if (changed(shown_tick_, session.playhead.tick()) && !(scrubbing_ && ImGui::GetIO().MouseDown[0]))
    axis_.reveal(shown_tick_);

  ImGui::InvisibleButton("timeline", size,
                         ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonRight |
                             ImGuiButtonFlags_MouseButtonMiddle);
  context.landmarks["ruler"] = {
      {corner.x + static_cast<float>(left_), corner.y},
      {corner.x + static_cast<float>(left_ + width_), corner.y + static_cast<float>(ruler_.bottom)}};
  const Vec2d mouse = from_imgui(ImGui::GetIO().MousePos) - from_imgui(corner);
  if (ImGui::IsItemHovered() || ImGui::IsItemActive()) {
    handle_mouse(context, mouse);
    describe_hover(context, mouse);
  }

  Canvas canvas(*ImGui::GetWindowDrawList(), context.fonts, {.size = from_imgui(size)}, corner);
  std::vector<std::pair<Lane, std::string>> lanes{
      {inputs_, "Inputs"}, {shots_, "Shots"}, {glitches_, "Glitches"}, {marks_, "Marks"}, {errors_, "Error"}};
  for (std::size_t i = 0; i < plots_.size(); ++i) {
    const Plotted& what = session.plots.series()[i].what();
    const std::string name = shortened_text(what.name.value_or(name_of(what.quantity)), em(3));
    lanes.emplace_back(Lane{plots_[i].top + 2, plots_[i].bottom}, fmt::format("{} {}", icons::close, name));
  }
  for (const auto& [lane, name] : lanes) {
    if (lane.bottom <= lane.top) continue;
    canvas.screen_box({left_, lane.top + 1}, {left_ + width_ + 1, lane.bottom}, {.fill = colors().backdrop});
    canvas.screen_text({0, (lane.top + lane.bottom - em()) / 2}, name, colors().muted);
  }
  paint_ruler(canvas, take.recording());
  const std::tuple view{session.document()->current(), take.revision(), &colors(),
                        std::array{axis_.place_of({}), axis_.span(), width_, marks_.bottom}};
  if (changed(placed_for_, view)) place_events(take);
  if (const ShotFocus* focus = session.focus()) {
    const auto [from, to] = paint_shot_stretch(canvas, *focus, take.recording());
    context.landmarks["shot stretch"] = {
        {corner.x + static_cast<float>(from), corner.y + static_cast<float>(ruler_.bottom)},
        {corner.x + static_cast<float>(to), corner.y + size.y}};
  }
  for (const Bar& bar : bars_) canvas.screen_box(bar.low, bar.high, {.fill = bar.color});
  if (take.glitches()) paint_glitches(canvas, take);
  for (std::size_t i = 0; i < plots_.size(); ++i)
    paint_plot(canvas, session.plots.series()[i], plots_[i], session);
  if (const Ghost* ghost = session.ghost()) paint_errors(canvas, *ghost, take.header());
  paint_flags(canvas, session);
  const Playhead& playhead = session.playhead;
  if (const double x = x_of(playhead.tick(), playhead.playing() ? 0 : playhead.share());
      x >= left_ && x <= left_ + width_) {
    const ImU32 color = session.at_tip() || session.tailing() ? colors().bad : colors().text;
    canvas.screen_line({x, ruler_.bottom - em(0.3F)}, {x, size.y}, {color, 0, 1.5F});
    canvas.screen_box({x - em(0.25F), ruler_.bottom - em(0.45F)}, {x + em(0.25F) + 1, ruler_.bottom + 1},
                      {.fill = color}, 0.15F);
  }
}

}  // namespace tickscope::ui
