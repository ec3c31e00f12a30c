#pragma once

#include "net/transport/transport.h"
#include "sim/fixed.h"

#include <algorithm>
#include <bit>

// Bit streams, lowest bit first. Small numbers are short: count() is Elias gamma code, and nonzero() Elias delta code.

namespace tactus::net {

constexpr std::uint64_t low_bits(std::uint64_t value, unsigned count) {
    return count >= 64 ? value : value & ((std::uint64_t{1} << count) - 1);
}

/// The number nearest to `reference` whose lowest 16 bits are `low`, and that is not negative.
constexpr std::uint64_t widen_16_bits(std::uint64_t low, std::uint64_t reference) {
    const std::uint64_t ahead = low_bits(low - reference, 16);
    return ahead < 0x8000 || reference + ahead < 0x10000 ? reference + ahead : reference + ahead - 0x10000;
}

class BitWriter {
public:
    BitWriter() = default;
    explicit BitWriter(std::size_t expected_bytes) { words_.reserve(expected_bytes / 8); }

    std::size_t size() const { return size_; } ///< In bits.
    std::span<const std::uint64_t> words() const { return words_; }

    void bits(std::uint64_t value, unsigned width) {
        if (width == 0) {
            return;
        }
        value = low_bits(value, width);
        const auto used = static_cast<unsigned>(size_ % 64);
        if (used == 0) {
            words_.push_back(value);
        } else {
            words_.back() |= value << used;
            if (used + width > 64) {
                words_.push_back(value >> (64 - used));
            }
        }
        size_ += width;
    }

    /// Returns `value`, so that what follows can depend on it.
    bool flag(bool value) {
        bits(value ? 1 : 0, 1);
        return value;
    }

    /// 0 takes one bit, 1 and 2 three, 3 to 6 five.
    void count(std::uint32_t value) {
        const std::uint64_t code = std::uint64_t{value} + 1;
        const auto width = static_cast<unsigned>(std::bit_width(code) - 1);
        bits(std::uint64_t{1} << width, width + 1);
        bits(code, width);
    }

    /// 1 and -1 take two bits; nothing takes more than 77.
    void nonzero(std::int64_t value) {
        const std::uint64_t size = sim::magnitude(value);
        const auto width = static_cast<unsigned>(std::bit_width(size) - 1);
        flag(value < 0);
        count(width);
        bits(size, width);
    }

    void number(std::int64_t value) {
        if (flag(value != 0)) {
            nonzero(value);
        }
    }

    /// The first `size` bits of `words`.
    void append(std::span<const std::uint64_t> words, std::size_t size) {
        for (std::size_t word = 0; word * 64 < size; ++word) {
            bits(words[word], static_cast<unsigned>(std::min<std::size_t>(64, size - word * 64)));
        }
    }

    void append(const BitWriter& other) { append(other.words_, other.size_); }

    /// Takes back what was written after the first `size` bits.
    void truncate(std::size_t size) {
        size_ = size;
        words_.resize((size + 63) / 64);
        if (size % 64 != 0) {
            words_.back() = low_bits(words_.back(), size % 64);
        }
    }

    Bytes bytes() const {
        Bytes bytes((size_ + 7) / 8);
        for (std::size_t index = 0; index < bytes.size(); ++index) {
            bytes[index] = static_cast<std::uint8_t>(words_[index / 8] >> (index % 8 * 8));
        }
        return bytes;
    }

private:
    std::vector<std::uint64_t> words_;
    std::size_t size_ = 0;
};

/// Once a read fails, ok() is false and every read gives zero.
class BitReader {
public:
    explicit BitReader(ByteSpan bytes) : bytes_(bytes) {}

    bool ok() const { return ok_; }

    void fail() {
        ok_ = false;
        position_ = bytes_.size() * 8;
    }

    std::uint64_t bits(unsigned width) {
        if (width > bytes_.size() * 8 - position_) {
            fail();
            return 0;
        }
        std::uint64_t value = 0;
        for (unsigned taken = 0; taken < width;) {
            const auto skipped = static_cast<unsigned>(position_ % 8);
            const unsigned more = std::min(8 - skipped, width - taken);
            value |= low_bits(std::uint64_t{bytes_[position_ / 8]} >> skipped, more) << taken;
            taken += more;
            position_ += more;
        }
        return value;
    }

    bool flag() { return bits(1) != 0; }

    /// Fails on a value above `most`.
    std::uint32_t count(std::uint32_t most) {
        unsigned width = 0;
        while (ok_ && width <= 32 && !flag()) {
            ++width;
        }
        const std::uint64_t value = (std::uint64_t{1} << width | bits(width)) - 1;
        if (!ok_ || value > most) {
            fail();
            return 0;
        }
        return static_cast<std::uint32_t>(value);
    }

    std::int64_t nonzero() {
        const bool is_negative = flag();
        const unsigned width = count(63);
        const std::uint64_t size = std::uint64_t{1} << width | bits(width);
        return ok_ ? static_cast<std::int64_t>(is_negative ? 0 - size : size) : 0;
    }

    std::int64_t number() { return flag() ? nonzero() : 0; }

private:
    ByteSpan bytes_;
    std::size_t position_ = 0;
    bool ok_ = true;
};

} // namespace tactus::net
