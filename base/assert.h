#pragma once

#include <cstdio>
#include <cstdlib>
#include <stdexcept>
#include <string>

namespace tactus {

/// Says what failed, then throws std::logic_error, so that a server loses one room and not all. Whoever catches it must
/// discard what it was working on. Uncaught, or built without exceptions, it aborts.
[[noreturn, gnu::cold, gnu::noinline]] inline void assertion_failed(const char* condition, const char* file, int line) {
    std::fprintf(stderr, "%s:%d: bug in Tactus: expected %s\n", file, line, condition);
#ifdef __cpp_exceptions
    throw std::logic_error(std::string("bug in Tactus: expected ") + condition);
#else
    std::abort();
#endif
}

} // namespace tactus

/// Stops at a mistake of our own, in every build. Bad input gets an Error instead.
#define TACTUS_ASSERT(condition)                                                                                       \
    ((condition) ? static_cast<void>(0) : ::tactus::assertion_failed(#condition, __FILE__, __LINE__))

/// The same, in debug and sanitizer builds alone: for an invariant on a hot path, or one that is costly to check.
#ifdef NDEBUG
#define TACTUS_DEBUG_ASSERT(condition) static_cast<void>(sizeof(!(condition)))
#else
#define TACTUS_DEBUG_ASSERT(condition) TACTUS_ASSERT(condition)
#endif
