#include "engine/format/tickrec/plain_contacts.h"

#include "engine/format/tickrec/bytes.h"
#include "engine/model/limits.h"

namespace tickscope::tickrec {
namespace {

constexpr std::size_t value_count = 7;
using ContactWords = std::array<std::uint32_t, 2 + value_count>;

/// How many of the previous frame's contacts to pass over to reach this one's pair, if it is there.
std::optional<std::size_t> find_match(std::span<const Contact> previous, std::size_t cursor,
                                      const Contact& contact) {
  std::size_t at = cursor;
  while (at < previous.size() && pair_of(previous[at]) < pair_of(contact)) ++at;
  if (at == previous.size() || pair_of(previous[at]) != pair_of(contact)) return std::nullopt;
  return at - cursor;
}

}  // namespace

std::string encode_plain_contacts(std::span<const std::span<const Contact>> frames) {
  ByteWriter pairs;
  std::array<std::vector<std::uint32_t>, value_count> values;
  std::span<const Contact> previous;
  for (const std::span<const Contact> contacts : frames) {
    pairs.varint(contacts.size());
    std::size_t cursor = 0;
    for (const Contact& contact : contacts) {
      ContactWords before{};
      if (const auto skipped = find_match(previous, cursor, contact)) {
        pairs.varint(*skipped + 1);
        cursor += *skipped;
        before = std::bit_cast<ContactWords>(previous[cursor++]);
      } else {
        for (const std::uint32_t number : {0U, raw(contact.a), raw(contact.b)}) pairs.varint(number);
      }
      const auto words = std::bit_cast<ContactWords>(contact);
      for (std::size_t i = 0; i < value_count; ++i) values[i].push_back(zigzag(words[2 + i] - before[2 + i]));
    }
    previous = contacts;
  }
  ByteWriter out;
  out.varint(values[0].size());
  out.compressed(pairs.bytes());
  for (const auto& words : values) out.planes(words);
  return out.bytes();
}

ContactLists decode_plain_contacts(std::string_view payload, std::size_t frame_count) {
  ByteReader in(payload);
  const std::size_t total = in.varint(limits::block_bytes / sizeof(Contact));
  const std::string pair_bytes = in.compressed();
  ByteReader pairs(pair_bytes);
  std::array<std::string, value_count> buffers;
  std::array<Planes, value_count> values{};
  for (std::size_t i = 0; i < value_count; ++i) values[i] = in.planes(total, buffers[i]);

  ContactLists lists(frame_count);
  std::size_t next = 0;
  for (std::size_t row = 0; row < frame_count; ++row) {
    lists[row].resize(pairs.varint(total - next));
    std::size_t cursor = 0;
    for (Contact& contact : lists[row]) {
      ContactWords words{};
      if (const std::size_t step = pairs.varint(row > 0 ? lists[row - 1].size() - cursor : 0); step > 0) {
        cursor += step;
        words = std::bit_cast<ContactWords>(lists[row - 1][cursor - 1]);
      } else {
        words[0] = pairs.varint(UINT32_MAX);
        words[1] = pairs.varint(UINT32_MAX);
      }
      for (std::size_t i = 0; i < value_count; ++i) words[2 + i] += unzigzag(values[i][next]);
      contact = std::bit_cast<Contact>(words);
      ++next;
    }
  }
  return lists;
}

}  // namespace tickscope::tickrec
