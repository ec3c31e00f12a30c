#include "net/protocol/packets.h"

#include "sim/game/interface.h"

namespace tactus::net {
namespace {

constexpr std::uint32_t any_count = 0xFFFFFFFF;
constexpr std::int8_t axis_max = sim::Controls::axis_max;

/// Keys and pads give these far more often than anything between.
constexpr std::array<std::int8_t, 3> common_axes{0, axis_max, -axis_max};

void write_axis(BitWriter& out, std::int8_t axis) {
    const auto common = static_cast<std::size_t>(std::ranges::find(common_axes, axis) - common_axes.begin());
    out.bits(common, 2);
    if (common == common_axes.size()) {
        out.bits(static_cast<std::uint8_t>(axis), 8);
    }
}

std::int8_t read_axis(BitReader& in) {
    const auto common = static_cast<std::size_t>(in.bits(2));
    return common < common_axes.size() ? common_axes[common]
                                       : std::max<std::int8_t>(static_cast<std::int8_t>(in.bits(8)), -axis_max);
}

void write_ticks(BitWriter& out, std::span<const LocalControls> ticks, std::size_t players) {
    out.count(static_cast<std::uint32_t>(ticks.size()));
    LocalControls before{};
    for (const LocalControls& tick : ticks) {
        for (std::size_t player = 0; player < players; ++player) {
            if (out.flag(tick[player] != before[player])) {
                write_controls(out, tick[player], before[player]);
            }
        }
        before = tick;
    }
}

} // namespace

void write_controls(BitWriter& out, const sim::Controls& controls, const sim::Controls& before) {
    out.count(static_cast<std::uint32_t>(controls.buttons ^ before.buttons));
    if (out.flag(controls.axes != before.axes)) {
        for (std::size_t axis = 0; axis < controls.axes.size(); ++axis) {
            if (out.flag(controls.axes[axis] != before.axes[axis])) {
                write_axis(out, controls.axes[axis]);
            }
        }
    }
    if (out.flag(controls.aim_x != before.aim_x || controls.aim_y != before.aim_y)) {
        out.number(std::int64_t{controls.aim_x} - before.aim_x);
        out.number(std::int64_t{controls.aim_y} - before.aim_y);
    }
}

sim::Controls read_controls(BitReader& in, const sim::Controls& before) {
    sim::Controls controls = before;
    controls.buttons ^= static_cast<std::uint16_t>(in.count(0xFFFF));
    if (in.flag()) {
        for (std::int8_t& axis : controls.axes) {
            axis = in.flag() ? read_axis(in) : axis;
        }
    }
    if (in.flag()) {
        controls.aim_x = static_cast<std::int32_t>(sim::wrapping_add(before.aim_x, in.number()));
        controls.aim_y = static_cast<std::int32_t>(sim::wrapping_add(before.aim_y, in.number()));
    }
    return controls;
}

void write_cells(BitWriter& out, std::span<const sim::Cell> cells) {
    out.count(static_cast<std::uint32_t>(cells.size()));
    for (const sim::Cell cell : cells) {
        out.number(cell);
    }
}

std::vector<sim::Cell> read_cells(BitReader& in, std::uint32_t most) {
    std::vector<sim::Cell> cells;
    for (std::uint32_t left = in.count(most); left > 0 && in.ok(); --left) {
        cells.push_back(in.number());
    }
    return cells;
}

Bytes encode_input_packet(const InputPacket& packet) {
    BitWriter out;
    out.bits(packet.epoch, 8);
    out.bits(packet.receipts.newest, 16);
    out.bits(packet.receipts.mask, 32);
    out.bits(packet.confirmed_tick, 16);
    out.bits(packet.ping, 8);
    out.count(packet.players);
    out.bits(packet.end_tick, 16);
    out.count(packet.lag);
    out.count(packet.first_command);
    out.count(static_cast<std::uint32_t>(packet.commands.size()));
    for (const TimedCommand& command : packet.commands) {
        out.bits(command.tick, 16);
        out.count(command.player);
        out.count(command.command);
        write_cells(out, command.cells);
    }
    const std::size_t header_bits = out.size();
    for (std::span ticks = packet.ticks;; ticks = ticks.last(ticks.size() / 2)) {
        out.truncate(header_bits);
        write_ticks(out, ticks, packet.players);
        if (out.size() <= 8 * max_packet_bytes) {
            return out.bytes();
        }
    }
}

std::optional<InputPacket> decode_input_packet(ByteSpan bytes, std::uint64_t tick, std::uint64_t sequence) {
    BitReader in(bytes);
    InputPacket packet;
    packet.epoch = static_cast<std::uint8_t>(in.bits(8));
    packet.receipts.newest = widen_16_bits(in.bits(16), sequence);
    packet.receipts.mask = in.bits(32);
    packet.confirmed_tick = widen_16_bits(in.bits(16), tick);
    packet.ping = static_cast<std::uint8_t>(in.bits(8));
    packet.players = static_cast<std::uint8_t>(in.count(max_players_per_client));
    packet.end_tick = widen_16_bits(in.bits(16), tick);
    packet.lag = static_cast<std::uint8_t>(in.count(0xFF));
    packet.first_command = in.count(any_count);
    packet.commands.resize(in.count(InputPacket::max_commands));
    for (TimedCommand& command : packet.commands) {
        command.tick = widen_16_bits(in.bits(16), tick);
        command.player = static_cast<std::uint8_t>(in.count(max_players_per_client - 1));
        command.command = in.count(any_count);
        command.cells = read_cells(in, sim::Command::max_cells);
    }
    packet.ticks.resize(in.count(InputPacket::max_ticks));
    LocalControls held{};
    for (LocalControls& controls : packet.ticks) {
        for (std::size_t player = 0; player < packet.players; ++player) {
            held[player] = in.flag() ? read_controls(in, held[player]) : held[player];
        }
        controls = held;
    }
    if (!in.ok() || packet.ticks.size() > packet.end_tick) {
        return std::nullopt;
    }
    return packet;
}

void write_header(BitWriter& out, const PacketHeader& header) {
    out.bits(header.tick, 16);
    if (out.flag(header.timing.has_value())) {
        out.number(header.timing->lead);
        // Ticks since it arrived, less the one that has always run.
        out.number(static_cast<std::int64_t>(header.tick - header.timing->tick) + header.timing->lead - 1);
    }
    if (out.flag(header.commands_taken.has_value())) {
        out.count(*header.commands_taken);
    }
}

PacketHeader read_header(BitReader& in, std::uint64_t near_tick) {
    PacketHeader header{.tick = widen_16_bits(in.bits(16), near_tick)};
    if (in.flag()) {
        const auto lead = static_cast<std::int16_t>(in.number());
        const auto age = static_cast<std::int16_t>(in.number());
        header.timing = {header.tick + static_cast<std::uint64_t>(lead - age - 1), lead};
    }
    if (in.flag()) {
        header.commands_taken = in.count(any_count);
    }
    return header;
}

} // namespace tactus::net
