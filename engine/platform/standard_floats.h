// A game may have its threads flush tiny floats to zero, or round another way. This undoes that for a while.
#pragma once

#if defined(__x86_64__) || defined(_M_X64)
#define TICKSCOPE_FLOATS_ARE_SSE
#include <xmmintrin.h>
#else
#include <cfenv>
#endif

namespace tickscope {

/// While it lives, this thread rounds to the nearest, and keeps tiny floats.
class StandardFloats {
 public:
  StandardFloats(const StandardFloats&) = delete;
  StandardFloats& operator=(const StandardFloats&) = delete;

#ifdef TICKSCOPE_FLOATS_ARE_SSE
  // MinGW's FE_DFL_ENV leaves this register as it is.
  StandardFloats() { _mm_setcsr(_MM_MASK_MASK); }
  ~StandardFloats() { _mm_setcsr(saved_); }

 private:
  unsigned saved_ = _mm_getcsr();
#else
  StandardFloats() {
    std::fegetenv(&saved_);
    std::fesetenv(FE_DFL_ENV);
  }
  ~StandardFloats() { std::fesetenv(&saved_); }

 private:
  std::fenv_t saved_{};
#endif
};

}  // namespace tickscope
