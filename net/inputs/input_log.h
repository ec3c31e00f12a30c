#pragma once

#include "net/protocol/packets.h"
#include "sim/world.h"

#include <deque>
#include <memory>

namespace tactus::net {

/// The confirmed inputs of one tick, as the inputs feed carries them.
struct ConfirmedTick {
    std::vector<sim::Input> inputs;
    std::optional<std::uint32_t> hash; ///< Of the world after them, a few times a second.
};

/// `before` is the world that the tick starts from. With any other, the result is of no use, but is skipped correctly.
ConfirmedTick read_confirmed_tick(BitReader& in, const sim::State& before);

/// A world as the inputs feed first sends it: the canonical form, compressed.
Bytes encode_snapshot(const sim::State& world, const sim::Game& game);
Result<sim::World> decode_snapshot(ByteSpan bytes, const sim::Game& game);

/// The server's recent ticks, each encoded once for all clients.
class InputLog {
public:
    /// A longer tick, such as the load of a large save, empties the log. Clients then get a snapshot of what it did.
    static constexpr std::size_t max_tick_bytes = max_reliable_bytes - 512;

    explicit InputLog(const sim::Game& game, std::uint64_t first_tick = 0) : game_(game), first_tick_(first_tick) {}

    /// Call these around every step. `hash` is sim::hash() after it, and is needed only if wants_hash().
    void before_step(const sim::State& world, std::span<const sim::Input> inputs);
    bool wants_hash(std::uint64_t tick) const;
    void after_step(const sim::State& world, std::uint64_t hash);

    std::uint64_t first_tick() const { return first_tick_; }
    std::uint64_t end_tick() const { return first_tick_ + ticks_.size(); }

    /// Appends whole ticks from `first` while `out` stays within `max_bytes`, and returns how many.
    std::uint32_t write(BitWriter& out, std::uint64_t first, std::size_t max_bytes) const;

    /// Of the present world. Clients that join on the same tick share it.
    std::shared_ptr<const Bytes> snapshot(const sim::State& world);

private:
    const sim::Game& game_;
    std::deque<BitWriter> ticks_;
    std::uint64_t first_tick_;
    std::shared_ptr<const Bytes> snapshot_;
};

} // namespace tactus::net
