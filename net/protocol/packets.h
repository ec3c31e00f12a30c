#pragma once

#include "net/protocol/bits.h"
#include "net/protocol/link.h"
#include "sim/input.h"

// What the unreliable packets of both feeds share. "The input of tick n" is what step() is given when n ticks have run.

namespace tactus::net {

inline constexpr std::size_t max_players_per_client = 4;
inline constexpr Time ping_unit = std::chrono::milliseconds(4);

using LocalControls = std::array<sim::Controls, max_players_per_client>;

/// What changed from `before`. How long it is does not depend on `before`, so a reader can skip it without knowing.
void write_controls(BitWriter& out, const sim::Controls& controls, const sim::Controls& before);
sim::Controls read_controls(BitReader& in, const sim::Controls& before);

/// A client's packet. Each repeats the latest inputs, so that one lost packet loses nothing.
struct InputPacket {
    static constexpr std::size_t max_ticks = 32;

    std::uint8_t epoch = 0; ///< Of the last Clock message.
    Receipts receipts;      ///< The packets of the state feed that were applied.
    std::uint64_t confirmed_tick = 0;
    std::uint8_t ping = 0; ///< In ping_unit.
    std::uint8_t players = 0;
    std::uint64_t end_tick = 0; ///< `ticks` are the inputs just before this one.
    std::vector<LocalControls> ticks;
};

/// Leaves out the oldest ticks if it must, to fit in a packet.
Bytes encode_input_packet(const InputPacket& packet);

/// `tick` and `sequence` are the server's latest, which the packet's short numbers are near to.
std::optional<InputPacket> decode_input_packet(ByteSpan bytes, std::uint64_t tick, std::uint64_t sequence);

/// How the latest of the inputs that have come since the last report was timed.
struct Arrival {
    std::uint64_t tick = 0;
    std::int32_t lead = 0; ///< Ticks to spare; below 0 is late.
};

/// The start of every packet from a server.
struct PacketHeader {
    std::uint64_t tick = 0;
    std::optional<Arrival> arrival;
};

void write_header(BitWriter& out, const PacketHeader& header);
PacketHeader read_header(BitReader& in, std::uint64_t near_tick);

} // namespace tactus::net
