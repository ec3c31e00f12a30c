#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace tactus::sim {

/// Appends little-endian numbers and LEB128 varints.
class ByteWriter {
public:
    explicit ByteWriter(std::vector<std::uint8_t>& bytes) : bytes_(bytes) {}

    void u8(std::uint8_t value) { bytes_.push_back(value); }
    void u32(std::uint32_t value) { little_endian(value, 4); }
    void u64(std::uint64_t value) { little_endian(value, 8); }
    void bytes(std::span<const std::uint8_t> data) { bytes_.insert(bytes_.end(), data.begin(), data.end()); }

    void varint(std::uint64_t value) {
        for (; value >= 0x80; value >>= 7U) {
            u8(static_cast<std::uint8_t>(value | 0x80U));
        }
        u8(static_cast<std::uint8_t>(value));
    }

    /// Zigzag, so that small negative numbers are short too.
    void signed_varint(std::int64_t value) {
        varint(static_cast<std::uint64_t>(value) << 1U ^ static_cast<std::uint64_t>(value >> 63));
    }

private:
    void little_endian(std::uint64_t value, unsigned count) {
        for (unsigned byte = 0; byte < count; ++byte) {
            u8(static_cast<std::uint8_t>(value >> (8 * byte)));
        }
    }

    std::vector<std::uint8_t>& bytes_;
};

/// Reads what ByteWriter wrote. Once a read fails, ok() is false and every read gives zero.
class ByteReader {
public:
    explicit ByteReader(std::span<const std::uint8_t> bytes) : rest_(bytes) {}

    bool ok() const { return ok_; }
    std::size_t remaining() const { return rest_.size(); }

    std::span<const std::uint8_t> bytes(std::uint64_t count) {
        if (count > rest_.size()) {
            fail();
            return {};
        }
        const std::span<const std::uint8_t> taken = rest_.first(static_cast<std::size_t>(count));
        rest_ = rest_.subspan(taken.size());
        return taken;
    }

    std::uint8_t u8() { return static_cast<std::uint8_t>(little_endian(1)); }
    std::uint32_t u32() { return static_cast<std::uint32_t>(little_endian(4)); }
    std::uint64_t u64() { return little_endian(8); }

    /// Fails on a value above `most`.
    std::uint64_t varint(std::uint64_t most = ~std::uint64_t{0}) {
        std::uint64_t value = 0;
        for (unsigned shift = 0; shift < 64; shift += 7) {
            const std::uint8_t byte = u8();
            value |= std::uint64_t{byte & 0x7FU} << shift;
            if (byte < 0x80) {
                return ok_ && value <= most ? value : fail();
            }
        }
        return fail();
    }

    std::int64_t signed_varint() {
        const std::uint64_t value = varint();
        return static_cast<std::int64_t>(value >> 1U ^ (0 - (value & 1U)));
    }

private:
    std::uint64_t fail() {
        ok_ = false;
        rest_ = {};
        return 0;
    }

    std::uint64_t little_endian(unsigned count) {
        std::uint64_t value = 0;
        unsigned shift = 0;
        for (const std::uint8_t byte : bytes(count)) {
            value |= std::uint64_t{byte} << shift;
            shift += 8;
        }
        return value;
    }

    std::span<const std::uint8_t> rest_;
    bool ok_ = true;
};

} // namespace tactus::sim
