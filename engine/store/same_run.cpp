#include "engine/store/same_run.h"

#include "engine/format/json/record_json.h"
#include "engine/model/simulated_notes.h"
#include "engine/store/match/open_match.h"

namespace tickscope {
namespace {

bool have_same_frames(const Recording& a, const Recording& b, TickRange range, bool bodies,
                      Progress& progress) {
  Frame from_a;
  Frame from_b;
  for (Tick tick = range.first; tick <= range.last;
       tick = std::min(a.next_stored(tick).value_or(range.last + 1),
                       b.next_stored(tick).value_or(range.last + 1))) {
    progress.report(static_cast<double>(tick - range.first), static_cast<double>(range.last - range.first));
    a.read(tick, Detail::bodies, from_a);
    b.read(tick, Detail::bodies, from_b);
    if (from_a.time_ms != from_b.time_ms || (from_a.hash && from_b.hash && from_a.hash != from_b.hash))
      return false;
    if (bodies && (from_a.states != from_b.states || !std::ranges::equal(from_a.bodies(), from_b.bodies(), {},
                                                                         &LayoutBody::id, &LayoutBody::id)))
      return false;
  }
  return true;
}

bool have_same_notes(const Recording& a, const Recording& b, TickRange range, bool simulated,
                     Progress& progress) {
  const auto next = [&](tickrec::NoteReader& notes) -> std::string {
    while (const auto note = notes.take_until(range.last)) {
      progress.report(static_cast<double>(tick_of(*note) - range.first),
                      static_cast<double>(range.last - range.first));
      if (!std::holds_alternative<Mark>(*note) && (simulated || !is_simulation_output(*note)))
        return note_json(*note);
    }
    return {};
  };
  tickrec::NoteReader of_a = a.notes_from(range.first);
  tickrec::NoteReader of_b = b.notes_from(range.first);
  while (true) {
    const std::string note = next(of_a);
    if (note != next(of_b)) return false;
    if (note.empty()) return true;
  }
}

}  // namespace

bool is_same_run(const Recording& earlier, const Recording& later, Progress& progress) {
  TickRange range = earlier.ticks();
  if (later.ticks().first != range.first || later.ticks().last < range.last) return false;
  // The last tick of a file that was still being written may have been read in part.
  if (range.last > range.first && (later.ticks().last > range.last || !earlier.ending().complete))
    range.last = range.last - 1;
  const bool both_have_frames = earlier.header().has_frames && later.header().has_frames;
  return have_same_frames(earlier, later, range, both_have_frames, progress) &&
         have_same_notes(earlier, later, range, both_have_frames, progress);
}

bool holds_same_run(const Recording& earlier, const std::shared_ptr<const File>& file, Progress& progress) {
  try {
    Warnings ignored;
    return is_same_run(earlier, open_match(file, ignored, progress).main().recording, progress);
  } catch (const InputError&) {
    return false;
  }
}

}  // namespace tickscope
