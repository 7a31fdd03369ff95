// This file also replaces the functions that Box2D's shared library calls through the PLT: its allocator, its
// trigonometry and its assert handler. They sit here so that linking a world always links them, and nothing
// else does.
#include "engine/sim/physics/heap.h"

#include <box2d/box2d.h>

#include <array>
#include <bit>
#include <csetjmp>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <new>
#include <utility>

#include "tickscope/model/trig.h"

namespace tickscope {
namespace {

constexpr std::size_t most_bytes = std::size_t{4} << 30;
constexpr std::size_t least_bytes = std::size_t{16} << 20;
constexpr std::size_t alignment = 16;

struct Run {
  WorldHeap* heap;
  std::jmp_buf escape;
  const char* volatile failure;
};

// Box2D's hooks take no context, so this is the one piece of mutable global state.
thread_local Run* current_run = nullptr;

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

std::optional<std::string> WorldHeap::run(const std::function<void()>& calls) {
  Run run{this, {}, nullptr};
  struct Restore {
    Run* outer;
    ~Restore() { current_run = outer; }
  } const restore{std::exchange(current_run, &run)};
  // An exception cannot pass through here: the C library declares that a failed assert never throws.
  if (setjmp(run.escape) != 0) return std::string(run.failure);
  calls();
  return std::nullopt;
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

using tickscope::current_run;

// NOLINTBEGIN(readability-identifier-naming, bugprone-reserved-identifier): these names are not ours to
// choose.
void* b2Alloc_Default(int32 size) {
  if (current_run == nullptr) return std::malloc(size);
  if (void* memory = size >= 0 ? current_run->heap->allocate(size) : nullptr) return memory;
  current_run->failure = "the world fits in its memory";
  std::longjmp(current_run->escape, 1);
}

void b2Free_Default(void* mem) {
  if (current_run != nullptr && current_run->heap->owns(mem)) {
    current_run->heap->release(mem);
  } else {
    std::free(mem);
  }
}

extern "C" {

// Box2D also imports atan2f and expf, but only for b2Rope, which no world uses.
float sinf(float x) noexcept { return static_cast<float>(tickscope::trig::sin_cos(x).sin); }
float cosf(float x) noexcept { return static_cast<float>(tickscope::trig::sin_cos(x).cos); }
void sincosf(float x, float* sin, float* cos) noexcept {
  const tickscope::trig::SinCos both = tickscope::trig::sin_cos(x);
  *sin = static_cast<float>(both.sin);
  *cos = static_cast<float>(both.cos);
}

void __assert_fail(const char* assertion, const char* file, unsigned int line,
                   const char* function) noexcept {
  if (current_run != nullptr) {
    current_run->failure = assertion;
    std::longjmp(current_run->escape, 1);
  }
  std::fprintf(stderr, "%s:%u: %s: Assertion `%s' failed.\n", file, line, function, assertion);
  std::abort();
}
}
// NOLINTEND(readability-identifier-naming, bugprone-reserved-identifier)
