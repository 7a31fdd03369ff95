// The stretches of the timeline that are shaded, and the ticks that its ruler names.
#include <fmt/core.h>

#include <algorithm>

#include "ui/panels/timeline/timeline.h"
#include "ui/panels/widgets.h"

namespace tickscope::ui {

void Timeline::place_flags(const Canvas& canvas, const Workspace& workspace) {
  const OpenRecording& current = workspace.current();
  flags_.clear();
  if (const auto& range = workspace.playhead.range) {
    const double ms = current.recording().time_ms(range->last) - current.recording().time_ms(range->first);
    flags_.push_back({range->first, fmt::format("{} ticks, {}", range->last - range->first, clock_text(ms)),
                      colors().accent});
  }
  if (current.fork) flags_.push_back({*current.fork, "branches here", colors().accent});
  if (!current.integrity.gaps().empty())
    flags_.push_back({current.integrity.gaps()[0].first, "lost ticks", colors().bad});
  if (const Verification* verified = current.integrity.verification();
      verified != nullptr && verified->divergence)
    flags_.push_back({verified->divergence->tick, "a new simulation diverges here", colors().bad});
  if (const Comparison* compared = workspace.comparer.result(); compared != nullptr && compared->difference)
    flags_.push_back({compared->difference->tick, "First difference", colors().compared});
  std::erase_if(flags_, [&](const Flag& flag) { return !scale_.shows(scale_.x_of(flag.tick)); });
  std::ranges::stable_sort(flags_, {}, &Flag::tick);

  // Each starts at its tick, unless the one before or the end of the ruler is in the way.
  double edge = scale_.left;
  for (Flag& flag : flags_) {
    flag.left = std::max(edge, scale_.x_of(flag.tick) + 2);
    edge = flag.right = flag.left + canvas.text_size(flag.label).x + em(0.6F);
  }
  edge = scale_.right();
  for (std::size_t i = flags_.size(); i-- > 0;) {
    Flag& flag = flags_[i];
    const double excess = std::max(0.0, flag.right - edge);
    flag.right -= excess;
    edge = flag.left -= excess;
  }
}

void Timeline::paint_shades(Canvas& canvas, const Workspace& workspace) const {
  const OpenRecording& current = workspace.current();
  const auto shade = [&](Tick from, Tick to, ImU32 color) {
    const double x0 = std::clamp(scale_.x_of(from), scale_.left, scale_.right());
    canvas.screen_box({x0, ruler_.bottom},
                      {std::clamp(scale_.x_of(to), x0, scale_.right()), scale_.all_lanes.bottom},
                      {.fill = color});
  };
  if (current.frames.filling())
    shade(current.frames.ready() ? workspace.document.ticks().last : workspace.document.ticks().first,
          current.frames.planned().last, faded(colors().hovered, 0.7F));
  for (const TickRange& gap : current.integrity.gaps())
    shade(gap.first, gap.last + 1, faded(colors().bad, 0.3F));
  if (const auto& range = workspace.playhead.range)
    shade(range->first, range->last, faded(colors().accent, 0.2F));
}

void Timeline::paint_flags(const Context& context, Canvas& canvas) const {
  for (const Flag& flag : flags_) {
    const double x = scale_.x_of(flag.tick);
    canvas.screen_line({x, ruler_.bottom - em(0.35F)}, {x, scale_.all_lanes.bottom},
                       {flag.color, 0, 1.5F, true});
    const Vec2d low{flag.left, ruler_.top};
    const Vec2d high{flag.right - 1, ruler_.top + em(1.15F)};
    canvas.screen_box(low, high, {.fill = colors().backdrop}, 0.2F);
    canvas.screen_text(low + Vec2d{em(0.3F), em(0.1F)}, flag.label, flag.color);
    context.landmarks["flag " + flag.label] = {scale_.on_screen(low), scale_.on_screen(high)};
  }
}

}  // namespace tickscope::ui
