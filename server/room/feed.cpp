#include "server/room/feed.h"

namespace tactus::server {
namespace {

/// The inputs feed sends every tick to this many clients, for the shortest rollbacks; to more, at the snapshot rate.
constexpr std::size_t few_clients = 8;

constexpr net::Time least_restart_interval = std::chrono::seconds(1);

constexpr std::uint64_t updates_per_silent_second = 2;

} // namespace

Feed::Feed(const content::LoadedGame& game, const RoomOptions& options, content::Feed kind)
    : game_(game), budget_bytes_(options.bytes_per_second / game.settings.snapshot_rate) {
    if (kind == content::Feed::inputs) {
        log_.emplace(game.logic, options.recovery ? options.recovery->world.tick : 0);
    } else {
        deltas_.emplace(row_source_.emplace(game, budget_bytes_).layout());
    }
}

void Feed::note_step(const sim::World& world) {
    if (row_source_) {
        row_source_->note_events(world);
    }
}

bool Feed::begin_round(const sim::State& world, std::size_t clients) {
    const std::uint64_t rate = log_ && clients <= few_clients ? game_.logic.tick_rate : game_.settings.snapshot_rate;
    const auto round_of = [&](std::uint64_t tick) { return tick * rate / game_.logic.tick_rate; };
    if (clients == 0 || round_of(world.tick) == round_of(last_round_tick_)) {
        return false;
    }
    last_round_tick_ = world.tick;
    if (row_source_) {
        row_source_->take(world);
        deltas_->begin_round(world.tick);
    }
    return true;
}

void Feed::start(Stream& stream, net::Link& link, const sim::State& world, net::Time now) {
    if (row_source_) {
        stream.state.emplace(*deltas_);
        link.send(net::message::Start{world.tick});
    } else {
        const bool has_world = stream.ticks.has_value();
        (has_world ? *stream.ticks : stream.ticks.emplace(*log_)).restart(link, world, has_world);
    }
    stream.started_at = now;
    stream.heard_tick = world.tick;
    stream.wants_restart = false;
}

void Feed::acknowledge(Stream& stream, const net::InputPacket& packet, std::uint64_t tick) {
    stream.heard_tick = tick;
    if (stream.state) {
        stream.state->acknowledge(packet.receipts);
        if (const std::optional<std::uint64_t> seen = stream.state->seen_tick()) {
            stream.lag.note(packet.lag, tick, packet.end_tick, *seen);
        }
    } else {
        stream.ticks->acknowledge(packet.confirmed_tick);
    }
}

std::uint32_t Feed::lag_of(Stream* stream) const {
    const double ticks_per_snapshot = static_cast<double>(game_.logic.tick_rate) / game_.settings.snapshot_rate;
    const std::uint32_t most = game_.logic.tick_rate * game_.settings.max_lag_ms / 1000;
    return stream != nullptr && game_.logic.compensates_lag ? std::min(stream->lag.lag(ticks_per_snapshot), most) : 0;
}

/// Each update is remembered until it is acknowledged, so those to a client that has vanished would pile up.
bool Feed::is_put_off(const Stream& stream, std::uint64_t tick) const {
    const std::uint64_t second = game_.logic.tick_rate;
    return tick - stream.heard_tick > second && (tick - stream.sent_tick) * updates_per_silent_second < second;
}

void Feed::send(Stream& stream, net::Viewer& viewer, const net::CommandQueue& commands, net::Link& link,
                const sim::State& world, net::Time now) {
    const bool is_loading = stream.ticks && stream.ticks->is_loading();
    if ((stream.wants_restart && !is_loading && now - stream.started_at >= least_restart_interval) ||
        (stream.ticks && stream.ticks->is_too_far_behind())) {
        start(stream, link, world, now);
        return;
    }
    if (row_source_ && is_put_off(stream, world.tick)) {
        return;
    }
    stream.sent_tick = world.tick;
    const net::PacketHeader header{world.tick, stream.inputs.take_timing(), commands.news()};
    if (row_source_) {
        row_source_->gather(viewer, rows_);
        updates_withheld_ += stream.state->send(link, header, rows_, budget_bytes_);
    } else {
        stream.ticks->send(link, header, now);
    }
}

} // namespace tactus::server
