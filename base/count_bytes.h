#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

namespace tactus {

/// How many bytes pass a test. Maps can be hundreds of megabytes, and in runs of a fixed length this vectorises.
template <typename Test>
std::size_t count_bytes(std::string_view text, Test test) {
    constexpr std::size_t run = 64;
    std::size_t count = 0;
    for (; text.size() >= run; text.remove_prefix(run)) {
        std::uint8_t in_run = 0;
        for (std::size_t i = 0; i < run; ++i) {
            in_run += static_cast<std::uint8_t>(test(text[i]));
        }
        count += in_run;
    }
    for (const char byte : text) {
        count += test(byte) ? 1U : 0U;
    }
    return count;
}

} // namespace tactus
