#include "engine/format/tickrec/messages.h"

#include <map>

#include "engine/format/tickrec/bytes.h"
#include "engine/format/tickrec/chunk.h"
#include "engine/model/limits.h"

namespace tickscope::tickrec {
namespace {

enum MessageFlag : std::uint8_t { was_sent = 1, with_time = 2, with_bytes = 4, with_extra = 8 };

/// A name is given by its number. The next free number is followed by the name itself.
void write_name(ByteWriter& out, const std::string& name, std::map<std::string_view, std::size_t>& numbers) {
  const auto [place, added] = numbers.try_emplace(name, numbers.size());
  out.varint(place->second);
  if (added) out.counted(name);
}

std::string_view read_name(ByteReader& in, std::vector<std::string_view>& names) {
  const std::size_t number = in.varint(names.size());
  if (number == names.size()) names.push_back(in.counted());
  return names[number];
}

}  // namespace

std::string encode_messages(std::span<const Message> messages) {
  ByteWriter rows;
  std::map<std::string_view, std::size_t> names;
  Tick tick{};
  std::uint64_t time_bits = 0;
  for (const Message& message : messages) {
    rows.fixed<std::uint8_t>((message.sent ? was_sent : 0) | (message.time_ms ? with_time : 0) |
                             (message.bytes ? with_bytes : 0) | (message.extra.empty() ? 0 : with_extra));
    rows.varint(message.tick - std::exchange(tick, message.tick));
    write_name(rows, message.peer, names);
    write_name(rows, message.kind, names);
    write_key(rows, message.key);
    if (message.time_ms) {
      const auto bits = std::bit_cast<std::uint64_t>(*message.time_ms);
      rows.varint(bits ^ std::exchange(time_bits, bits));
    }
    if (message.bytes) rows.varint(*message.bytes);
    if (!message.extra.empty()) rows.counted(message.extra);
  }
  ByteWriter out;
  out.compressed(rows.bytes());
  return out.bytes();
}

std::vector<Message> decode_messages(std::string_view payload) {
  const std::string bytes = ByteReader(payload).compressed();
  ByteReader in(bytes);
  std::vector<Message> messages;
  std::vector<std::string_view> names;
  Tick tick{};
  std::uint64_t time_bits = 0;
  for (std::size_t name_bytes = 0; in.remaining() > 0;) {
    const auto flags = in.fixed<std::uint8_t>();
    tick = tick + static_cast<std::int64_t>(in.varint(limits::tick - raw(tick)));
    Message& message = messages.emplace_back(Message{tick, (flags & was_sent) != 0});
    message.peer = read_name(in, names);
    message.kind = read_name(in, names);
    name_bytes += sizeof message + message.peer.size() + message.kind.size();
    if (name_bytes > limits::block_bytes) throw InputError("a block is too large");
    message.key = read_key(in);
    if ((flags & with_time) != 0) message.time_ms = std::bit_cast<double>(time_bits ^= in.varint());
    if ((flags & with_bytes) != 0) message.bytes = in.varint(UINT32_MAX);
    if ((flags & with_extra) != 0) message.extra = checked_extra(in.counted());
    if (!std::isfinite(message.time_ms.value_or(0))) throw InputError("a message's time is not finite");
  }
  return messages;
}

}  // namespace tickscope::tickrec
