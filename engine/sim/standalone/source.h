// The parts of a standalone program, as C++ text. They make the same Box2D calls as engine/sim/physics, in
// the same order, so that the program gets the same bits.
#pragma once

#include "engine/analysis/glitches/glitch.h"
#include "tickscope/model/layout.h"

namespace tickscope::standalone {

/// Literals that read back as the same floats.
std::string literal(float value);
std::string literal(Vec2 value);
/// Text from a file, cut down to what is safe after `//`.
std::string comment(std::string_view text);

/// Statements that give `b`, a body, its fixtures and mass.
std::string shapes_source(const BodyDef& given);
std::string body_source(const BodyDef& def);
/// The joint must be resolved.
std::string joint_source(const JointDef& joint);

/// The includes, the globals, and those helper functions that `code` calls.
std::string runtime_for(const std::string& code);
/// Defines `subjects`, `measure(a, b)` to be called at each of the glitch's ticks, its `unit`, and the value
/// that is `enough`.
std::string measure_source(const Glitch& glitch);

}  // namespace tickscope::standalone
