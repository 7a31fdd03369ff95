#include "ui/model/findings/navigation.h"

namespace tickscope::ui {
namespace {

// Stepping back from the first item wraps an index round, so one test against the size serves both ends.

/// The index of the nearest one that starts beyond this tick.
std::size_t nearest_beyond(const FindingList& list, Tick now, int direction) {
  return direction > 0 ? list.first_from(now + 1) : list.first_from(now) - 1;
}

/// The index of the one next to the selected one, if that is of this source.
std::optional<std::size_t> beside_selected(const FindingSource& source, const FindingList& list,
                                           const Selection& selection, int direction) {
  const Finding* selected = selection.finding_of(source.kind());
  const auto index = selected != nullptr ? list.index_of(selected->id) : std::nullopt;
  return index ? std::optional(*index + direction) : std::nullopt;
}

std::optional<Tick> next_mark(const std::vector<Mark>& marks, Tick now, int direction) {
  const std::size_t next = direction > 0
                               ? std::ranges::upper_bound(marks, now, {}, &Mark::tick) - marks.begin()
                               : std::ranges::lower_bound(marks, now, {}, &Mark::tick) - marks.begin() - 1;
  return next < marks.size() ? std::optional(marks[next].tick) : std::nullopt;
}

std::optional<Tick> next_input(const InputLog::Map& inputs, Tick now, int direction) {
  const auto at = direction > 0 ? inputs.upper_bound(now) : inputs.lower_bound(now);
  if (at == (direction > 0 ? inputs.end() : inputs.begin())) return std::nullopt;
  return direction > 0 ? at->first : std::prev(at)->first;
}

/// The index of the finding at which stepping through this source stops next.
std::optional<std::size_t> next_stop(const FindingSource& source, const FindingsRef& list,
                                     const Selection& selection, Tick now, int direction) {
  if (!list || list->empty()) return std::nullopt;
  const auto beside =
      source.visits_each() ? beside_selected(source, *list, selection, direction) : std::nullopt;
  if (beside && *beside < list->size() && start_of(*selection.finding()) == now &&
      start_of((*list)[*beside]) == now)
    return beside;
  const std::size_t next = nearest_beyond(*list, now, direction);
  if (next >= list->size()) return std::nullopt;
  return source.visits_each() ? next : list->first_from(start_of((*list)[next]) + 1) - 1;
}

}  // namespace

void go_to_next_event(const OpenRecording& recording, const FindingFilters& filters, Playback& playback,
                      Selection& selection, int direction) {
  struct Event {
    Tick tick;
    const FindingSource* source = nullptr;
    const Finding* finding = nullptr;
  };
  const Tick now = playback.tick();
  std::optional<Event> nearest;
  const auto consider = [&](const Event& event) {
    if (!nearest || (nearest->tick - event.tick) * direction > 0) nearest = event;
  };
  for (const FindingSource* source : recording.finding_sources) {
    const FindingsRef list = filters.listed(*source);
    if (const auto index = next_stop(*source, list, selection, now, direction))
      consider({start_of((*list)[*index]), source, &(*list)[*index]});
  }
  if (const auto tick = next_mark(recording.marks.all(), now, direction)) consider({*tick});
  if (const auto tick = next_input(recording.notes().inputs.by_tick(), now, direction);
      tick && recording.notes().shots.empty() && !filters.narrows_any())
    consider({*tick});
  if (!nearest) return;
  nearest->source != nullptr ? selection.select(*nearest->source, *nearest->finding)
                             : playback.seek(nearest->tick);
}

bool go_to_next_finding(const FindingSource& source, const FindingFilter& filter, Tick now,
                        Selection& selection, int direction) {
  if (source.count() == 0) return false;
  const FindingsRef list = source.findings();
  const auto beside =
      selection.spans(now) ? beside_selected(source, *list, selection, direction) : std::nullopt;
  std::size_t next = beside.value_or(nearest_beyond(*list, now, direction));
  while (next < list->size() && !filter.passes((*list)[next])) next += direction;
  if (next >= list->size()) return false;
  selection.select(source, next);
  return true;
}

}  // namespace tickscope::ui
