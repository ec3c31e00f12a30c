#pragma once

#include <cstdint>
#include <span>
#include <vector>

// Numbers in binary files, of up to four bytes. The caller has checked that the bytes are there.
namespace tactus {

inline std::uint32_t little_endian(std::span<const std::uint8_t> bytes, std::size_t offset, std::size_t size = 4) {
    std::uint32_t value = 0;
    for (std::size_t i = size; i-- > 0;) {
        value = value << 8U | bytes[offset + i];
    }
    return value;
}

inline std::uint32_t big_endian(std::span<const std::uint8_t> bytes, std::size_t offset, std::size_t size = 4) {
    std::uint32_t value = 0;
    for (const std::uint8_t byte : bytes.subspan(offset, size)) {
        value = value << 8U | byte;
    }
    return value;
}

inline void append_little_endian(std::vector<std::uint8_t>& bytes, std::uint32_t value) {
    for (unsigned shift = 0; shift < 32; shift += 8) {
        bytes.push_back(static_cast<std::uint8_t>(value >> shift));
    }
}

} // namespace tactus
