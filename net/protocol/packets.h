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

struct TimedCommand {
    std::uint64_t tick = 0;
    std::uint8_t player = 0;   ///< Among the client's own.
    std::uint32_t command = 0; ///< Index in Game::commands.
    std::vector<sim::Cell> cells;

    sim::Input input_for(std::uint16_t seat) const {
        return {.kind = sim::Input::Kind::command, .player = seat, .value = command, .cells = cells};
    }
};

void write_cells(BitWriter& out, std::span<const sim::Cell> cells);
std::vector<sim::Cell> read_cells(BitReader& in, std::uint32_t most);

/// A client's packet. Each repeats the latest inputs, so that one lost packet loses nothing.
struct InputPacket {
    static constexpr std::size_t max_ticks = 32;
    static constexpr std::size_t max_commands = 12;

    std::uint8_t epoch = 0; ///< Of the last Clock message.
    Receipts receipts;      ///< The packets of the state feed that were applied.
    std::uint64_t confirmed_tick = 0;
    std::uint8_t ping = 0; ///< In ping_unit.
    std::uint8_t players = 0;
    std::uint64_t end_tick = 0; ///< `ticks` are the inputs just before this one.
    std::vector<LocalControls> ticks;
    std::uint8_t lag = 0;            ///< Ticks by which it shows others behind the tick that it predicts.
    std::uint32_t first_command = 0; ///< The number of the first in `commands`. It knows that all before it have run.
    std::vector<TimedCommand> commands;
};

/// Leaves out the oldest ticks if it must, to fit in a packet.
Bytes encode_input_packet(const InputPacket& packet);

/// `tick` and `sequence` are the server's latest, which the packet's short numbers are near to.
std::optional<InputPacket> decode_input_packet(ByteSpan bytes, std::uint64_t tick, std::uint64_t sequence);

/// How the latest of the inputs that have come since the last report was timed.
struct InputTiming {
    std::uint64_t tick = 0;
    std::int32_t lead = 0; ///< Ticks to spare; below 0 is late.
};

/// The start of every packet from a server.
struct PacketHeader {
    std::uint64_t tick = 0;
    std::optional<InputTiming> timing;
    std::optional<std::uint32_t> commands_taken; ///< How many of this client's have run.
};

void write_header(BitWriter& out, const PacketHeader& header);
PacketHeader read_header(BitReader& in, std::uint64_t near_tick);

} // namespace tactus::net
