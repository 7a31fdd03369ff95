// The C block: the contacts of a run of frames, stored losslessly as what changed since the frame before.
#pragma once

#include <span>

#include "tickscope/model/frame.h"

namespace tickscope::tickrec {

using ContactLists = std::vector<std::vector<Contact>>;

inline std::pair<BodyId, BodyId> pair_of(const Contact& contact) { return {contact.a, contact.b}; }

/// Any order is kept. Contacts that are sorted by their pair of bodies compress best.
std::string encode_plain_contacts(std::span<const std::span<const Contact>> frames);
ContactLists decode_plain_contacts(std::string_view payload, std::size_t frame_count);

}  // namespace tickscope::tickrec
