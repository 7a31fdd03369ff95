// Draws a misprediction: the predicted path, the server's, the snap and the replay.
#pragma once

#include "engine/analysis/prediction/input_table.h"
#include "ui/render/world_painter.h"

namespace tickscope::ui {

inline Pen server_path_pen() { return {colors().server_tested, 0, 2}; }
inline Pen replay_pen() { return {colors().compared, 0, 2, true}; }

/// Over `world`, the server's frame. The body is outlined where each side had it on `line`, which may be
/// null. Returns the legend.
std::vector<LegendEntry> paint_correction(Canvas& canvas, const Frame& world, const Header& header,
                                          const Misprediction& misprediction,
                                          const prediction::InputTable& table,
                                          const prediction::InputLine* line);

}  // namespace tickscope::ui
