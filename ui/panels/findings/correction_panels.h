// The parts of the window that show the selected correction.
#pragma once

#include "ui/model/findings/correction_analysis.h"
#include "ui/panels/context.h"

namespace tickscope::ui {

/// Null unless a correction is selected.
inline SelectedCorrection* selected_correction(const Context& context) {
  return context.has_document() ? context.workspace().selection.detail<SelectedCorrection>() : nullptr;
}

/// Goes to a line of the selected correction's table, and takes the playhead there.
inline void go_to_input(const Context& context, std::ptrdiff_t line) {
  context.workspace().playback.seek(selected_correction(context)->go_to(line));
}

void draw_correction_inspector(const Context& context, const Finding& finding);
/// The error at each input. A click goes to that input.
void draw_error_plot(const Context& context, SelectedCorrection& selected);

}  // namespace tickscope::ui
