// One block of memory that holds a b2World and all that it allocates, so that a copy of the block is an exact
// snapshot: contacts, warm starting and the broad phase included.
#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "engine/platform/memory.h"

namespace tickscope {

class WorldHeap {
 public:
  WorldHeap();

  void* allocate(std::size_t bytes);
  void release(void* memory);
  bool owns(const void* memory) const;

  /// Runs Box2D calls with their allocations in this heap. Anything outside a `run` still gets malloc.
  ///
  /// If one of Box2D's asserts fails, the calls are abandoned where they stand, with no destructors run, and
  /// the result is the assert's text. That is the net under validation, for a solver that has overflowed.
  [[nodiscard]] std::optional<std::string> run(const std::function<void()>& calls);

  /// An image holds pointers, so it can be restored only into the heap that it came from.
  std::vector<std::byte> image() const;
  void restore(const std::vector<std::byte>& image);

  /// Whether this Box2D's allocations reach us. A build that inlines its allocator has no snapshots.
  static bool captures_box2d();

 private:
  struct Usage;
  Usage& usage() const;

  ReservedMemory memory_;
};

}  // namespace tickscope
