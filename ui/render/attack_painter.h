// Draws one side's attack: a ray, a fan of pellets, a swing or a projectile, and the gap of a miss.
#pragma once

#include "engine/analysis/shots/focus.h"
#include "ui/render/canvas.h"

namespace tickscope::ui {

void paint_attack(Canvas& canvas, const ShotFocus& focus, Side side);
/// In the grey of the present, against a world in which nobody tested it.
void paint_untested_attack(Canvas& canvas, const Shot& shot, const Moment& world);
/// The shape of a swing or a blast, where the ray puts it.
void paint_area(Canvas& canvas, const Shape& area, const Ray& aim, const Pen& pen);
/// `who` goes before the words of its label.
void paint_miss(Canvas& canvas, const std::optional<Approach>& approach, const std::string& who,
                const Header& header);

}  // namespace tickscope::ui
