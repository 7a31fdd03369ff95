// The Box2D that Tickscope compiles reports a failed assert by this name, which only glibc defines.
#include <gtest/gtest.h>

// NOLINTNEXTLINE(readability-identifier-naming, bugprone-reserved-identifier)
extern "C" [[noreturn]] void __assert_fail(const char* assertion, const char* file, unsigned int line,
                                           const char* /*function*/) noexcept {
  ADD_FAILURE_AT(file, static_cast<int>(line)) << assertion;
  std::abort();
}
