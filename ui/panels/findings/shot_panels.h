// The parts of the window that only shots have.
#pragma once

#include "engine/analysis/shots/messages.h"
#include "ui/model/findings/selected_shot.h"
#include "ui/panels/context.h"

namespace tickscope::ui {

/// Null unless a shot is selected.
inline SelectedShot* selected_shot(const Context& context) {
  return context.has_document() ? context.workspace().selection.detail<SelectedShot>() : nullptr;
}
/// It needs a selected shot.
inline bool is_at(const Context& context, ShotMoment moment) {
  return context.workspace().playback.rests_at(selected_shot(context)->place_of(moment));
}

// Each is in the file of its name.
void draw_match(const Context& context);
void draw_shot_inspector(const Context& context, const Finding& finding);
void draw_shot_numbers(const Context& context, const ShotFocus& focus);
void draw_shot_times(const Context& context, SelectedShot& selected);
/// With no `journeys`, it estimates them from the round trip.
void draw_time_diagram(const Context& context, SelectedShot& shot, const ShotMessages& journeys);

}  // namespace tickscope::ui
