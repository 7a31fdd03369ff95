// How a document was left, as JSON: its tick, camera, selection, filters, pins and watches.
#pragma once

#include <optional>
#include <string>

#include "engine/format/json/value.h"
#include "ui/model/workspace.h"

namespace tickscope::ui {

/// The part that only the panels know.
struct PanelState {
  Vec2d center;
  double ems_a_unit = 1;  ///< The camera's zoom, which holds at any size of text.
  std::string left_tab, right_tab;
};

std::string bookmark_of(const Workspace& workspace, const PanelState& panels);

/// Another run of the game gets only the pins and the watches. A document that was opened at a given place
/// gets all but its place, and then there is no state for the panels. Throws InputError.
std::optional<PanelState> apply_bookmark(JsonValue json, Workspace& workspace);

}  // namespace tickscope::ui
