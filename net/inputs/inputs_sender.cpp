#include "net/inputs/inputs_sender.h"

namespace tactus::net {
namespace {

constexpr std::size_t batch_bytes = InputLog::max_tick_bytes + 256;
constexpr std::size_t max_backlog_bytes = std::size_t{128} << 10U;

} // namespace

void InputsSender::restart(Link& link, const sim::State& world, bool has_world) {
    if (has_world && !is_loading_ && !is_too_far_behind()) {
        send_reliably(link);
    }
    link.send(message::Start{world.tick});
    snapshot_ = Upload(++snapshots_, log_.snapshot(world));
    is_loading_ = true;
    next_tick_ = world.tick;
}

void InputsSender::note_snapshot_loaded() {
    is_loading_ = false;
    snapshot_ = {};
}

void InputsSender::acknowledge(std::uint64_t confirmed_tick) {
    if (!is_loading_ && !is_too_far_behind()) {
        next_tick_ = std::clamp(confirmed_tick, next_tick_, log_.end_tick());
    }
}

void InputsSender::send_reliably(Link& link) {
    while (next_tick_ < log_.end_tick() && link.backlog() < max_backlog_bytes) {
        BitWriter out;
        const std::uint32_t count = log_.write(out, next_tick_, batch_bytes);
        TACTUS_ASSERT(count > 0);
        link.send(message::Ticks{next_tick_, count, out.bytes()});
        next_tick_ += count;
    }
}

void InputsSender::send(Link& link, const PacketHeader& header, Time now) {
    if (is_loading_) {
        snapshot_.send_some(link, now);
        return;
    }
    const auto unacknowledged = static_cast<std::uint32_t>(log_.end_tick() - next_tick_);
    BitWriter out;
    write_header(out, header);
    const std::size_t header_bits = out.size();
    out.count(unacknowledged);
    if (log_.write(out, next_tick_, max_packet_bytes) < unacknowledged) {
        send_reliably(link);
        out.truncate(header_bits);
        out.count(0);
    }
    link.send_packet(out.bytes());
}

} // namespace tactus::net
