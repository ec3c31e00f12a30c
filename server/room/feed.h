#pragma once

#include "net/inputs/input_queue.h"
#include "net/inputs/inputs_sender.h"
#include "net/protocol/commands.h"
#include "net/state/lag_meter.h"
#include "net/state/state_sender.h"
#include "server/room/room.h"

namespace tactus::server {

/// One connection's share of a room's feed.
struct Stream {
    net::InputQueue inputs;
    std::optional<net::StateSender> state;
    std::optional<net::InputsSender> ticks;
    net::LagMeter lag;
    net::Time started_at{};
    net::Time heard_at{};         ///< When its last packet came.
    std::uint64_t heard_tick = 0; ///< When its last packet came, or it started.
    std::uint64_t sent_tick = 0;
    bool wants_restart = false;
};

/// A room's feed, of either kind: the work that its clients share, and what each is sent.
class Feed {
public:
    Feed(const content::LoadedGame& game, const RoomOptions& options, content::Feed kind);

    /// For the match to write to. Null on the state feed.
    net::InputLog* input_log() { return log_ ? &*log_ : nullptr; }

    /// Call after every step.
    void note_step(const sim::World& world);

    /// Whether the ticks since the last round call for another. If so, send() to every client.
    bool begin_round(const sim::State& world, std::size_t clients);

    /// Begins or restarts a stream from nothing.
    void start(Stream& stream, net::Link& link, const sim::State& world, net::Time now);

    static void acknowledge(Stream& stream, const net::InputPacket& packet, std::uint64_t tick);

    /// Ticks that the client's compensated attacks look back. `stream` is null while it is away.
    std::uint32_t lag_of(Stream* stream) const;

    void send(Stream& stream, net::Viewer& viewer, const net::CommandQueue& commands, net::Link& link,
              const sim::State& world, net::Time now);

    std::uint64_t updates_withheld() const { return updates_withheld_; }

private:
    bool is_put_off(const Stream& stream, std::uint64_t tick) const;

    const content::LoadedGame& game_;
    std::size_t budget_bytes_; ///< For one snapshot.
    std::optional<net::RowSource> row_source_;
    std::optional<net::DeltaCache> deltas_;
    std::optional<net::InputLog> log_;
    std::vector<net::WantedRow> rows_;
    std::uint64_t last_round_tick_ = 0;
    std::uint64_t updates_withheld_ = 0;
};

} // namespace tactus::server
