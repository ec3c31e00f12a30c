#pragma once

#include <cstdio>
#include <cstdlib>

namespace tactus {

[[noreturn]] inline void assertion_failed(const char* condition, const char* file, int line) {
    std::fprintf(stderr, "%s:%d: bug in Tactus: expected %s\n", file, line, condition);
    std::abort();
}

} // namespace tactus

/// Stops at a mistake of our own, in every build. Bad input gets an Error instead.
#define TACTUS_ASSERT(condition)                                                                                       \
    ((condition) ? static_cast<void>(0) : ::tactus::assertion_failed(#condition, __FILE__, __LINE__))
