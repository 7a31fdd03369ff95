// Replaces the functions that Box2D calls by name: its allocator, its trigonometry and its assert handler.
// They sit beside WorldHeap::run so that linking a world always links them, and nothing else does.
#include <box2d/box2d.h>

#include <csetjmp>
#include <cstdio>
#include <cstdlib>
#include <utility>

#include "engine/sim/physics/heap.h"
#include "tickscope/model/trig.h"

namespace tickscope {
namespace {

struct Run {
  WorldHeap* heap;
  std::jmp_buf escape;
  const char* volatile failure;
};

// Box2D's hooks take no context, so this is the one piece of mutable global state.
thread_local Run* current_run = nullptr;

}  // namespace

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

// The rest of Box2D's b2_settings.cpp, so that a static Box2D's own copy is never linked beside the two
// above.
b2Version b2_version{2, 4, 1};
static std::FILE* dump_file = nullptr;

void b2Log_Default(const char* string, va_list args) { std::vprintf(string, args); }
void b2OpenDump(const char* fileName) { dump_file = std::fopen(fileName, "w"); }
void b2CloseDump() {
  if (dump_file != nullptr) std::fclose(std::exchange(dump_file, nullptr));
}
void b2Dump(const char* string, ...) {  // NOLINT(modernize-avoid-variadic-functions)
  va_list values;
  va_start(values, string);
  if (dump_file != nullptr) std::vfprintf(dump_file, string, values);
  va_end(values);
}

// Each must repeat what its C library declares.
constexpr bool maths_never_throws = noexcept(sinf(0));

extern "C" {

// Box2D also imports atan2f and expf, but only for b2Rope, which no world uses.
float sinf(float x) noexcept(maths_never_throws) {
  return static_cast<float>(tickscope::trig::sin_cos(x).sin);
}
float cosf(float x) noexcept(maths_never_throws) {
  return static_cast<float>(tickscope::trig::sin_cos(x).cos);
}
void sincosf(float x, float* sin, float* cos) noexcept(maths_never_throws) {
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
