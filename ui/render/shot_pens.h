// The pens of a shot's views, which its painters and its legend share.
#pragma once

#include "engine/analysis/shots/trace.h"
#include "ui/render/world_painter.h"

namespace tickscope::ui {

inline Pen client_pen() { return screen_pen(); }
inline Pen server_pen() { return {colors().server_tested, 0, 2}; }
inline Pen pen_of(Side side) { return side == Side::client ? client_pen() : server_pen(); }
/// The server's is thinner, so that both show where they coincide.
inline Pen attack_pen(Side side) {
  return side == Side::client ? client_pen() : Pen{colors().server_tested, 0, 1.5F};
}
inline Pen step_pen() { return {colors().server_tested, faded(colors().server_tested, 0.6F), 1}; }
inline Pen step_over_pen() { return {colors().bad, 0, 3}; }
inline Pen present_pen() { return {faded(colors().present, 0.7F), faded(colors().present, 0.4F)}; }
inline Pen arrival_pen() { return {faded(colors().present, 0.8F), 0, 1, true}; }
inline Pen history_pen() { return {faded(colors().server_tested, 0.4F), 0, 1}; }
/// For what is beside the point: other bodies, and other pellets.
inline Pen thinned(const Pen& pen, float opacity = 0.4F) {
  return {faded(pen.line, opacity), 0, 1, pen.dashed};
}
inline Pen dispute_pen(Outcome outcome) { return {color_of(outcome), 0, 1.5F}; }

}  // namespace tickscope::ui
