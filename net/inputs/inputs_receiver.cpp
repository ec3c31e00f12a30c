#include "net/inputs/inputs_receiver.h"

#include "content/compare/comparer.h"
#include "net/inputs/input_log.h"
#include "os/files.h"
#include "sim/canonical/canonical.h"
#include "sim/step.h"

namespace tactus::net {

void InputsReceiver::read_message(const Message& message, FeedNews& news) {
    if (std::holds_alternative<message::Start>(message)) {
        awaits_snapshot_ = true;
    } else if (const auto* ticks = std::get_if<message::Ticks>(&message)) {
        BitReader in(ticks->bits);
        read_ticks(in, ticks->first, ticks->count, news);
    }
}

void InputsReceiver::read_packet(std::uint64_t /*sequence*/, std::uint64_t tick, BitReader& in, FeedNews& news) {
    const std::uint32_t count = in.count(8 * max_packet_bytes);
    read_ticks(in, tick - count, count, news);
}

void InputsReceiver::read_ticks(BitReader& in, std::uint64_t first, std::uint32_t count, FeedNews& news) {
    if (!world_ || awaits_snapshot_ || first > world_->tick) {
        return;
    }
    for (std::uint64_t tick = first; tick < first + count; ++tick) {
        ConfirmedTick confirmed = read_confirmed_tick(in, *world_);
        if (!in.ok()) {
            news.failure = Error{"The server sent inputs that cannot be read."};
            return;
        }
        if (tick < world_->tick) {
            continue;
        }
        sim::step(*world_, game_, confirmed.inputs);
        news.needs_rollback = news.needs_rollback || !predictor_.foresaw(*world_, confirmed.inputs);
        for (const sim::ViewEvent& event : world_->report.events) {
            news.events.push_back({event, tick});
        }
        if (on_confirmed_) {
            on_confirmed_(*world_, &confirmed.inputs);
        }
        news.ticks.push_back(std::move(confirmed.inputs));
        if (confirmed.hash && !desync_tick_) {
            ++news.hash_checks;
            if (*confirmed.hash != static_cast<std::uint32_t>(sim::hash(*world_, game_))) {
                desync_tick_ = world_->tick;
                ++news.desyncs;
                news.replies.emplace_back(message::Resync{});
            }
        }
    }
}

void InputsReceiver::read_snapshot(ByteSpan bytes, FeedNews& news) {
    awaits_snapshot_ = false;
    Result<sim::World> world = decode_snapshot(bytes, game_);
    if (!world) {
        news.failure = Error{"The server sent a world that cannot be used: " + world.error().message + "."};
        return;
    }
    if (desync_tick_) {
        news.warnings.push_back(report_desync(*world));
        desync_tick_.reset();
    }
    world_ = std::move(world).value();
    if (on_confirmed_) {
        on_confirmed_(*world_, nullptr);
    }
    news.needs_rollback = true;
    news.has_new_world = true;
    news.ticks.clear();
    news.replies.emplace_back(message::SnapshotLoaded{});
}

std::string InputsReceiver::report_desync(const sim::State& theirs) const {
    std::string summary = "Out of step with the server by tick " + std::to_string(*desync_tick_) + ". ";
    if (world_->tick == theirs.tick) {
        const content::Difference found = content::explain_hashes(game_, theirs, *world_);
        summary += "At tick " + std::to_string(found.tick) + ", " + found.object + " has " + found.field + " = " +
                   found.actual + " here, and " + found.expected + " on the server.";
    } else {
        summary += "The server's world is of another tick.";
    }
    if (report_folder_.empty()) {
        return summary;
    }
    const std::filesystem::path file =
        report_folder_ / ("desync-" + std::to_string(theirs.seed) + "-" + std::to_string(*desync_tick_) + ".txt");
    const Result<void> saved = os::write_file(file,
                                              "Game: " + printable(game_.name, max_reason_bytes) +
                                                  "\nSeed: " + std::to_string(theirs.seed) + "\n" + summary + "\n",
                                              {.makes_folders = true});
    return summary + (saved ? " Saved as " + file.string() : " Not saved: " + saved.error().message);
}

} // namespace tactus::net
