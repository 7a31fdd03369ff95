#include "engine/sim/physics/heap.h"

#include <box2d/box2d.h>

#include <array>
#include <bit>
#include <cstring>
#include <new>
#include <utility>

namespace tickscope {
namespace {

constexpr std::size_t most_bytes = std::size_t{4} << 30;
constexpr std::size_t least_bytes = std::size_t{16} << 20;
constexpr std::size_t alignment = 16;

/// Four sizes to each doubling, which wastes at most a fifth.
struct SizeClass {
  std::size_t index;
  std::size_t bytes;
};

SizeClass size_class(std::size_t bytes) {
  bytes = std::max<std::size_t>(bytes, 128) - 1;
  const std::size_t shift = std::bit_width(bytes) - 3;
  const std::size_t steps = (bytes >> shift) + 1;
  return {shift * 4 + steps - 5, steps << shift};
}

}  // namespace

/// It lives at the start of the heap, so an image includes it.
struct alignas(alignment) WorldHeap::Usage {
  std::size_t used = sizeof(Usage);
  std::array<void*, 256> free_lists{};
};

WorldHeap::WorldHeap() : memory_(least_bytes, most_bytes) {
  if (!memory_.grow_to(sizeof(Usage))) throw std::bad_alloc();
  new (memory_.data()) Usage;
}

WorldHeap::Usage& WorldHeap::usage() const { return *std::launder(reinterpret_cast<Usage*>(memory_.data())); }

void* WorldHeap::allocate(std::size_t bytes) {
  const SizeClass size = size_class(bytes);
  Usage& taken = usage();
  if (void* reused = taken.free_lists[size.index]) {
    taken.free_lists[size.index] = *static_cast<void**>(reused);
    return reused;
  }
  if (!memory_.grow_to(taken.used + alignment + size.bytes)) return nullptr;
  std::byte* block = memory_.data() + std::exchange(taken.used, taken.used + alignment + size.bytes);
  std::memcpy(block, &size.index, sizeof size.index);
  return block + alignment;
}

void WorldHeap::release(void* memory) {
  std::size_t index = 0;
  std::memcpy(&index, static_cast<std::byte*>(memory) - alignment, sizeof index);
  *static_cast<void**>(memory) = std::exchange(usage().free_lists[index], memory);
}

bool WorldHeap::owns(const void* memory) const {
  return std::less_equal<const void*>()(memory_.data(), memory) &&
         std::less<const void*>()(memory, memory_.data() + memory_.capacity());
}

std::vector<std::byte> WorldHeap::image() const { return {memory_.data(), memory_.data() + usage().used}; }

void WorldHeap::restore(const std::vector<std::byte>& image) {
  std::memcpy(memory_.data(), image.data(), image.size());
}

bool WorldHeap::captures_box2d() {
  static const bool captures = [] {
    WorldHeap heap;
    const auto failure = heap.run([] {
      // Box2D also fills a global table at its first contact, which must not happen on two threads at once.
      b2World world({0, 0});
      b2BodyDef body;
      body.type = b2_dynamicBody;
      b2CircleShape circle;
      circle.m_radius = 1;
      for (int i = 0; i < 2; ++i) world.CreateBody(&body)->CreateFixture(&circle, 1);
      world.Step(1, 1, 1);
    });
    return !failure && heap.usage().used > sizeof(Usage);
  }();
  return captures;
}

}  // namespace tickscope
