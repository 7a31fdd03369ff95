// Tells whether the tests run under a sanitizer, where a long test should do less.
#pragma once

namespace tickscope::test {

#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
inline constexpr bool sanitized = true;
#else
inline constexpr bool sanitized = false;
#endif

}  // namespace tickscope::test
