// Short text, up to eight bytes at a time. A record is mostly short keys and names, and calling the C library
// for each takes longer than the work itself.
#pragma once

#include <bit>
#include <cstdint>
#include <cstring>
#include <string_view>
#include <type_traits>

namespace tickscope {

static_assert(std::endian::native == std::endian::little);

template <class Part>
[[gnu::always_inline]] inline std::uint64_t bytes_at(const char* at) {
  Part part = 0;
  std::memcpy(&part, at, sizeof part);
  return part;
}

/// The first eight bytes, with the first in the lowest place. For a literal it is a constant.
[[gnu::always_inline]] constexpr std::uint64_t head_of(std::string_view text) {
  const char* at = text.data();
  const std::size_t size = text.size();
  if (std::is_constant_evaluated()) {
    std::uint64_t head = 0;
    for (std::size_t i = 0; i < size && i < 8; ++i)
      head |= std::uint64_t{static_cast<std::uint8_t>(at[i])} << 8 * i;
    return head;
  }
  if (size >= 8) return bytes_at<std::uint64_t>(at);
  if (size >= 4)
    return bytes_at<std::uint32_t>(at) | bytes_at<std::uint32_t>(at + size - 4) << 8 * (size - 4);
  if (size >= 2)
    return bytes_at<std::uint16_t>(at) | bytes_at<std::uint16_t>(at + size - 2) << 8 * (size - 2);
  return size == 1 ? bytes_at<std::uint8_t>(at) : 0;
}

/// A different number for each word of up to eight letters, as all types of record are. 0 for longer text.
[[gnu::always_inline]] constexpr std::uint64_t word_of(std::string_view text) {
  return text.size() > 8 || text.ends_with('\0') ? 0 : head_of(text);
}

/// Of eight bytes, the first that is a quote, a backslash, a control character or beyond ASCII has its top
/// bit set. Later ones may have theirs set wrongly, by a borrow.
[[gnu::always_inline]] constexpr std::uint64_t special_bytes(std::uint64_t bytes) {
  constexpr std::uint64_t each = 0x0101'0101'0101'0101;
  return (((bytes ^ each * '"') - each) | ((bytes ^ each * '\\') - each) | (bytes - each * ' ') | bytes) &
         each * 0x80;
}

/// A short text is copied as two parts that may overlap, which is quicker than a call.
[[gnu::always_inline]] inline void copy_text(std::string_view text, char* out) {
  const char* in = text.data();
  const std::size_t size = text.size();
  if (size > 16) {
    std::memcpy(out, in, size);
  } else if (size >= 8) {
    std::memcpy(out, in, 8);
    std::memcpy(out + size - 8, in + size - 8, 8);
  } else if (size >= 4) {
    std::memcpy(out, in, 4);
    std::memcpy(out + size - 4, in + size - 4, 4);
  } else if (size > 0) {
    out[0] = in[0];
    out[size / 2] = in[size / 2];
    out[size - 1] = in[size - 1];
  }
}

}  // namespace tickscope
