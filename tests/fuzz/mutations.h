#pragma once

#include <cstdint>
#include <random>
#include <span>
#include <string>

// Changes that leave an input well formed more often than libFuzzer's own, and so reach further.

extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* bytes, std::size_t size, std::size_t max_size);

namespace tactus::fuzz {

/// Overwrites a few of at least 8 bytes: as libFuzzer would, or with a number at the edge of some range.
void mutate_in_place(std::span<std::uint8_t> input, std::minstd_rand& random);

/// Drops or copies a line, or replaces a word with another of the text's, or a number with an awkward one.
void mutate_text(std::string& text, std::minstd_rand& random);

} // namespace tactus::fuzz
