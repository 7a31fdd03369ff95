// The contacts of a run of frames, stored losslessly as what changed since the frame before.
#pragma once

#include "tickscope/model/frame.h"

namespace tickscope::tickrec {

using ContactLists = std::vector<std::vector<Contact>>;

/// Any order is kept. Contacts that are sorted by their pair of bodies compress best.
std::string encode_contacts(std::span<const Frame> frames);
ContactLists decode_contacts(std::string_view payload, std::size_t frame_count);

}  // namespace tickscope::tickrec
