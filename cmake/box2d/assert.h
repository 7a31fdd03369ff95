/* Stands in for the C library's header while Box2D is compiled, so that a failed assert comes to
 * engine/sim/physics/box2d_hooks.cpp on every system, as it does with glibc. */
#undef assert
#define assert(condition) ((condition) ? (void)0 : __assert_fail(#condition, __FILE__, __LINE__, __func__))

extern "C" [[noreturn]] void __assert_fail(const char* assertion, const char* file, unsigned int line,
                                           const char* function) noexcept;
