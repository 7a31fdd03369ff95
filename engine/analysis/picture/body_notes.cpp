#include "engine/analysis/picture/body_notes.h"

namespace tickscope::picture {

BodyNotes::Summary BodyNotes::of(BodyId body, TickRange ticks) {
  if (!covered_ || !covered_->contains(ticks.first) || !covered_->contains(ticks.last)) {
    constexpr std::int64_t ticks_ahead = 32;
    covered_ = {ticks.first - 2, ticks.last + ticks_ahead};
    notes_.clear();
    tickrec::NoteReader reader =
        log_->notes_from(covered_->first, tickrec::NoteSet::events, {"step", "correct", "override"});
    while (const std::optional<Note> note = reader.take_until(covered_->last)) {
      if (const auto* step = std::get_if<InputStep>(&*note)) {
        notes_.emplace_back(step->tick, step->id, Summary{.steps = 1});
      } else if (const auto* correction = std::get_if<Correction>(&*note)) {
        notes_.emplace_back(correction->tick, correction->id, Summary{.corrections = 1});
      } else if (const auto* set = std::get_if<Override>(&*note)) {
        notes_.emplace_back(set->tick, set->id, Summary{.overridden = set->why});
      }
    }
  }
  Summary all;
  for (const auto& [tick, id, note] : notes_) {
    if (id != body || !ticks.contains(tick)) continue;
    all.steps += note.steps;
    all.corrections += note.corrections;
    if (note.overridden) all.overridden = note.overridden;
  }
  return all;
}

}  // namespace tickscope::picture
