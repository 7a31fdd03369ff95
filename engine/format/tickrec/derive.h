// Sorts the contacts of a run of frames into those that follow from the poses and those that do not, and
// makes the tables of a D block.
#pragma once

#include "engine/format/tickrec/derived_contacts.h"

namespace tickscope::tickrec {

/// `previous` is the frame before the first. A wrong `tick_hz` costs only space.
DerivedChunk derive_contacts(const Frame& previous, std::span<const Frame> frames, double tick_hz);

}  // namespace tickscope::tickrec
