#pragma once

#include "net/inputs/input_log.h"
#include "net/protocol/transfer.h"

namespace tactus::net {

/// Sends one client a snapshot, and then every tick that it has not acknowledged.
class InputsSender {
public:
    explicit InputsSender(InputLog& log) : log_(log) {}

    /// Sends Start and begins a snapshot of `world`. A client that `has_world` is first brought to the same tick, so
    /// that it can say what differed.
    void restart(Link& link, const sim::State& world, bool has_world);

    void read_receipt(ByteSpan packet, Time now) { snapshot_.read_receipt(packet, now); }
    void note_snapshot_loaded();
    void acknowledge(std::uint64_t confirmed_tick);

    bool is_loading() const { return is_loading_; }

    /// It needs ticks that the log no longer has.
    bool is_too_far_behind() const { return !is_loading_ && next_tick_ < log_.first_tick(); }

    /// Call about once a tick.
    void send(Link& link, const PacketHeader& header, Time now);

private:
    void send_reliably(Link& link);

    InputLog& log_;
    Upload snapshot_;
    std::uint32_t snapshots_ = 0;
    bool is_loading_ = true;
    std::uint64_t next_tick_ = 0; ///< The first that the client may lack.
};

} // namespace tactus::net
