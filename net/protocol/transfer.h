#pragma once

#include "net/protocol/link.h"

#include <deque>
#include <memory>

// A pack or a snapshot travels as numbered blocks in unreliable packets, and its receiver says which it has. The
// reliable channel would not do: it keeps 64 KiB in flight, and stalls at each loss.

namespace tactus::net {

/// A link's transfers are numbered: the pack is 0, and the snapshots count from 1.
inline constexpr std::uint32_t pack_transfer = 0;
inline constexpr std::size_t block_bytes = max_packet_bytes - 3 * sizeof(std::uint32_t);

/// Sends as fast as the path carries. It slows for a growing delay or for heavy loss, and not for light loss.
class Upload {
public:
    static constexpr std::size_t max_burst_blocks = 256;

    Upload() = default;
    /// The receiver has the blocks before `first_block` already.
    Upload(std::uint32_t transfer, std::shared_ptr<const Bytes> bytes, std::uint32_t first_block = 0);

    bool is_under_way() const { return bytes_ != nullptr; }

    /// Takes any bytes.
    void read_receipt(ByteSpan packet, Time now);

    /// Call it about once a tick.
    void send_some(Link& link, Time now, std::size_t most_blocks = max_burst_blocks);

private:
    struct Flight {
        std::uint32_t block = 0;
        std::uint64_t serial = 0; ///< Counts every block that is sent.
        Time sent{};
        bool is_repeat = false;
    };
    /// Lasts until a block that was sent in it is acknowledged.
    struct Round {
        Time start{};
        std::uint64_t first_serial = 0;
        std::size_t delivered = 0;
        std::size_t lost = 0;
        Time least_round_trip = Time::max();
    };

    void end_round(Time now);
    void find_losses(Time now);

    std::uint32_t transfer_ = 0;
    std::shared_ptr<const Bytes> bytes_; ///< Null once all have arrived.
    std::uint32_t next_block_ = 0;
    std::uint32_t first_missing_ = 0;
    std::deque<Flight> in_flight_;
    std::deque<std::uint32_t> lost_;
    std::uint64_t next_serial_ = 0;
    std::uint64_t newest_delivered_ = 0; ///< A serial.

    double window_ = 32; ///< Blocks.
    bool is_starting_ = true;
    Round round_;
    Time round_trip_ = std::chrono::milliseconds(150);
    Time least_round_trip_ = Time::max();
    Time last_call_{};
    Time last_progress_{};
    int timeouts_ = 0; ///< In a row.
};

/// Gathers blocks. It takes memory as they come, not as their sender declares.
class Download {
public:
    /// `start` is what an earlier try left.
    explicit Download(std::uint32_t transfer, Bytes start = {});

    /// Nothing for what is too short to be a block.
    static std::optional<std::uint32_t> transfer_of(ByteSpan packet);

    /// Takes any bytes, and ignores another transfer's blocks.
    Result<void> add(ByteSpan packet);

    /// Call it each frame. It tells the sender of any news.
    void send_receipt(Link& link, Time now);

    std::uint32_t transfer() const { return transfer_; }
    std::uint32_t first_missing() const { return first_missing_; }
    bool is_complete() const { return total_bytes_ > 0 && whole_start().size() == total_bytes_; }
    std::uint64_t bytes() const;
    std::uint64_t total_bytes() const { return total_bytes_; } ///< 0 until a block has come.

    /// All that has come with no gap in it.
    ByteSpan whole_start() const;

private:
    std::uint32_t transfer_;
    Bytes bytes_;
    std::uint32_t total_bytes_ = 0;
    std::uint32_t first_missing_;
    std::deque<bool> has_; ///< From the first missing block on.
    bool has_news_ = false;
    std::optional<Time> last_receipt_;
};

} // namespace tactus::net
