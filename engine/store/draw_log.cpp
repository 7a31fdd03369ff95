#include "engine/store/draw_log.h"

#include <fmt/core.h>

#include "tickscope/model/error.h"

namespace tickscope {
namespace {

/// Two hours of drawing at 60 Hz. Beyond that, spans are joined.
constexpr std::size_t most_draw_spans = 16'384;
/// A span that lies further back than this is held without its drawings of up to this length.
constexpr std::int64_t brief_drawing_ticks = 64;

}  // namespace

void DrawLog::add(const Drawing& drawing) {
  if (layers_.size() < most_layers) layers_.insert(drawing.layer);
  if (drawing.ticks > 0 && !drawing.items.empty())
    add(Span{{drawing.tick, drawing.tick}, drawing.tick + drawing.ticks, 1});
}

void DrawLog::add(const Span& span) {
  // Spans start at multiples of their length, as a recording's chunks mostly do.
  if (!spans_.empty() &&
      raw(span.starts.first) / span_ticks_ <= raw(spans_.back().starts.last) / span_ticks_) {
    Span& own = spans_.back();
    own = {{own.starts.first, std::max(own.starts.last, span.starts.last)},
           std::max(own.end, span.end),
           own.count + span.count};
    return;
  }
  spans_.push_back(span);
  if (spans_.size() <= most_draw_spans) return;
  span_ticks_ *= 2;
  for (const Span& narrower : std::exchange(spans_, {})) add(narrower);
}

void DrawLog::append(DrawLog later) {
  while (layers_.size() < most_layers && !later.layers_.empty())
    layers_.insert(later.layers_.extract(later.layers_.begin()));
  for (const Span& span : later.spans_) add(span);
}

DrawLog DrawLog::of(const Recording& recording, Tick last, Progress* progress) {
  DrawLog log;
  if (recording.header().version < 2) return log;
  const Tick first = recording.ticks().first;
  tickrec::NoteReader notes = recording.notes_from(Tick{});
  while (const auto note = notes.take_until(last)) {
    if (progress != nullptr)
      progress->report(static_cast<double>(tick_of(*note) - first), static_cast<double>(last - first));
    if (const auto* drawing = std::get_if<Drawing>(&*note)) log.add(*drawing);
  }
  return log;
}

std::shared_ptr<const DrawLog::Loaded> DrawLog::load(const Recording& recording, const Span& span,
                                                     Tick tick) const {
  const bool only_lasting = tick >= span.starts.last + brief_drawing_ticks;
  const auto found = cache_.find(span.starts.first);
  if (found != cache_.end() && found->second->span == span && found->second->only_lasting == only_lasting)
    return found->second;
  auto loaded = std::make_shared<Loaded>(Loaded{span, only_lasting});
  tickrec::NoteReader notes = recording.notes_from(span.starts.first);
  while (auto note = notes.take_until(span.starts.last)) {
    auto* drawing = std::get_if<Drawing>(&*note);
    if (drawing != nullptr && (!only_lasting || drawing->ticks > brief_drawing_ticks))
      loaded->drawings.push_back(std::move(*drawing));
  }
  return loaded;
}

std::vector<const Drawing*> DrawLog::at(const Recording& recording, Tick tick,
                                        const LayerNames& hidden) const {
  std::vector<const Drawing*> shown;
  std::map<Tick, std::shared_ptr<const Loaded>> kept;
  std::size_t items = 0;
  for (auto span = spans_.rbegin(); span != spans_.rend() && items < most_items; ++span) {
    if (tick < span->starts.first || tick >= span->end) continue;
    const std::vector<Drawing>& drawings =
        (kept[span->starts.first] = load(recording, *span, tick))->drawings;
    for (auto drawing = drawings.rbegin(); drawing != drawings.rend() && items < most_items; ++drawing) {
      if (tick < drawing->tick || tick >= drawing->tick + drawing->ticks) continue;
      // A hidden one counts too, since it is held.
      items += drawing->items.size();
      if (!hidden.contains(drawing->layer)) shown.push_back(&*drawing);
    }
  }
  // Those close by stay, so that stepping to and fro over the end of a span reads nothing.
  for (const auto& [first, loaded] : cache_) {
    if (first <= tick + span_ticks_ && tick <= loaded->span.starts.last + span_ticks_)
      kept.emplace(first, loaded);
  }
  cache_ = std::move(kept);
  std::ranges::reverse(shown);
  return shown;
}

std::size_t DrawLog::held() const {
  std::size_t count = 0;
  for (const auto& [first, loaded] : cache_) count += loaded->drawings.size();
  return count;
}

LayerNames layers_named(const Recording& recording, const std::vector<std::string>& names) {
  if (names.empty()) return {};
  const LayerNames known = DrawLog::of(recording, recording.ticks().last).layers();
  for (const std::string& name : names) {
    if (known.contains(name) || known.size() == DrawLog::most_layers) continue;
    std::string list;
    for (const std::string& layer : known) list.append(list.empty() ? "" : ", ").append(layer);
    throw InputError(fmt::format(R"({}: it draws no layer "{}"; it has {})", recording.name(), name,
                                 known.empty() ? "none" : list));
  }
  return {names.begin(), names.end()};
}

}  // namespace tickscope
