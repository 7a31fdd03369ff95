// The block that holds a chunk's messages. They stand apart from the other notes, which they far outnumber.
#pragma once

#include <span>

#include "tickscope/model/message.h"

namespace tickscope::tickrec {

std::string encode_messages(std::span<const Message> messages);
std::vector<Message> decode_messages(std::string_view payload);

}  // namespace tickscope::tickrec
