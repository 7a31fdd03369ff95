// A large block of address space, whose pages cost memory only once they are touched.
#pragma once

#include <cstddef>

namespace tickscope {

/// It reads as zeros at first, and never moves.
class ReservedMemory {
 public:
  /// Takes less than `most_bytes` if it must. Throws std::bad_alloc if it cannot have `least_bytes`.
  ReservedMemory(std::size_t least_bytes, std::size_t most_bytes);
  ReservedMemory(const ReservedMemory&) = delete;
  ReservedMemory& operator=(const ReservedMemory&) = delete;
  ~ReservedMemory();

  std::byte* data() const { return data_; }
  /// Call before touching the first `bytes`, since some systems hand over no page unasked. False if there is
  /// no room for so many.
  bool grow_to(std::size_t bytes);
  std::size_t capacity() const { return capacity_; }

 private:
  std::byte* data_ = nullptr;
  std::size_t capacity_;
  std::size_t usable_ = 0;
};

}  // namespace tickscope
