// Streams of bits, lowest first, and the codes for numbers that are built on them.
//
// The writer and the reader have the same methods. Each takes a value and returns it, but the reader ignores
// what it is given and returns what it reads. So one routine can describe a stream for both.
#pragma once

#include <algorithm>

#include "engine/format/tickrec/bytes.h"

namespace tickscope::tickrec {

/// A Golomb code with this many leading zeros holds no number. It says that the number was too large.
constexpr int golomb_escape = 8;
constexpr std::uint32_t golomb_escaped = UINT32_MAX;
constexpr int most_golomb_order = 23;

constexpr std::uint64_t low_bits(std::uint64_t value, int count) {
  return value & ((std::uint64_t{1} << count) - 1);
}

class BitWriter {
 public:
  /// The lowest `count` bits, which are at most 32.
  std::uint32_t bits(std::uint32_t value, int count) {
    value = low_bits(value, count);
    pending_ |= std::uint64_t{value} << pending_count_;
    for (pending_count_ += count; pending_count_ >= 8; pending_count_ -= 8, pending_ >>= 8)
      bytes_ += static_cast<char>(pending_);
    return value;
  }

  /// An exponential Golomb code, which is shortest for values under 2^order. May give `golomb_escaped`.
  std::uint32_t golomb(std::uint32_t value, int order) {
    const std::uint64_t shifted = value + (std::uint64_t{1} << order);
    const int zeros = static_cast<int>(std::bit_width(shifted)) - 1 - order;
    if (zeros >= golomb_escape) {
      bits(0, golomb_escape);
      return golomb_escaped;
    }
    bits(1U << zeros, zeros + 1);
    bits(shifted, zeros + order);
    return value;
  }

  std::string bytes() const { return pending_count_ > 0 ? bytes_ + static_cast<char>(pending_) : bytes_; }

 private:
  std::string bytes_;
  std::uint64_t pending_ = 0;
  int pending_count_ = 0;
};

/// Past the end it reads zeros, so whoever uses it must check the result.
class BitReader {
 public:
  explicit BitReader(std::string_view bytes) : bytes_(bytes) {}

  std::uint32_t bits(std::uint32_t /*value*/, int count) {
    const std::uint64_t value = low_bits(peek(), count);
    position_ += count;
    return value;
  }

  std::uint32_t golomb(std::uint32_t /*value*/, int order) {
    const std::uint64_t ahead = peek();
    const int zeros = std::countr_zero(ahead | 1U << golomb_escape);
    if (zeros == golomb_escape) {
      position_ += golomb_escape;
      return golomb_escaped;
    }
    const int width = zeros + order;
    position_ += zeros + 1 + width;
    return low_bits(ahead >> (zeros + 1), width) + (1U << width) - (1U << order);
  }

 private:
  /// At least 57 bits.
  std::uint64_t peek() const {
    const std::size_t at = position_ / 8;
    std::uint64_t word = 0;
    if (at + sizeof word <= bytes_.size()) {
      std::memcpy(&word, &bytes_[at], sizeof word);
    } else if (at < bytes_.size()) {
      std::memcpy(&word, &bytes_[at], bytes_.size() - at);
    }
    return word >> position_ % 8;
  }

  std::string_view bytes_;
  std::size_t position_ = 0;
};

/// Turns a float's bits into an integer that keeps the order of floats, with -0 next to 0. It undoes itself.
constexpr std::uint32_t in_float_order(std::uint32_t bits) { return bits ^ ((0 - (bits >> 31)) >> 1); }

/// A small number if the value is close to the prediction, and 0 if it has the same bits.
constexpr std::uint32_t residual_of(float value, float prediction) {
  return zigzag(in_float_order(std::bit_cast<std::uint32_t>(value)) -
                in_float_order(std::bit_cast<std::uint32_t>(prediction)));
}

constexpr float with_residual(float prediction, std::uint32_t residual) {
  return std::bit_cast<float>(
      in_float_order(in_float_order(std::bit_cast<std::uint32_t>(prediction)) + unzigzag(residual)));
}

}  // namespace tickscope::tickrec
