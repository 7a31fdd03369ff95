// The primitives of the binary encoding: little-endian numbers, varints and compressed runs.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <span>
#include <string>
#include <string_view>

#include "tickscope/model/error.h"

namespace tickscope::tickrec {

static_assert(std::endian::native == std::endian::little);

/// While it lives, this thread compresses for speed rather than for size.
class QuickPacking {
 public:
  explicit QuickPacking(bool quick);
  QuickPacking(const QuickPacking&) = delete;
  QuickPacking& operator=(const QuickPacking&) = delete;
  ~QuickPacking();

 private:
  int outer_level_;
};

class ByteWriter {
 public:
  template <class T>
  void fixed(const T& value) {
    bytes_.append(reinterpret_cast<const char*>(&value), sizeof value);
  }
  void varint(std::uint64_t value);
  void append(std::string_view bytes) { bytes_ += bytes; }
  /// A varint length, then the bytes.
  void counted(std::string_view bytes);
  /// The size, then the bytes through zstd unless that saves no more than `least_saving` of them.
  void compressed(std::string_view bytes, std::size_t least_saving = 0);
  /// 32-bit words as four compressed byte planes, lowest first. Small values leave the upper planes empty.
  void planes(std::span<const std::uint32_t> words);

  const std::string& bytes() const { return bytes_; }

 private:
  std::string bytes_;
};

/// What `ByteWriter::planes` wrote. It refers to the reader's bytes, and to a buffer that was given for it.
struct Planes {
  std::array<const std::uint8_t*, 4> bytes;
  std::uint32_t operator[](std::size_t i) const {
    return bytes[0][i] | bytes[1][i] << 8 | bytes[2][i] << 16 | std::uint32_t{bytes[3][i]} << 24;
  }
};

/// Reading past the end, or a size over the limit, throws InputError.
class ByteReader {
 public:
  explicit ByteReader(std::string_view bytes) : rest_(bytes) {}

  template <class T>
  T fixed() {
    T value;
    std::memcpy(&value, take(sizeof value).data(), sizeof value);  // NOLINT(*-stringview-data-usage)
    return value;
  }
  std::uint64_t varint(std::uint64_t most = UINT64_MAX);
  std::string_view take(std::size_t count);
  std::string_view counted() { return take(varint()); }
  std::string compressed();
  /// `buffer` may be used again once the planes have been read, which saves fresh pages for each.
  Planes planes(std::size_t count, std::string& buffer);

  std::size_t remaining() const { return rest_.size(); }

 private:
  /// The stored bytes of a run of this size, which are the run itself if they are as many.
  std::string_view packed_run(std::size_t size);

  std::string_view rest_;
};

/// Maps a difference near zero, of either sign, to a small number.
constexpr std::uint32_t zigzag(std::uint32_t difference) {
  return (difference << 1) ^ (0 - (difference >> 31));
}
constexpr std::uint32_t unzigzag(std::uint32_t code) { return (code >> 1) ^ (0 - (code & 1)); }

}  // namespace tickscope::tickrec
