#pragma once

#include "net/prediction/event_ledger.h"
#include "net/protocol/packets.h"

namespace tactus::net {

/// What a feed has to tell its session since that last looked.
struct FeedNews {
    bool needs_rollback = false;
    bool has_new_world = false;                 ///< From a snapshot of the inputs feed.
    std::vector<std::vector<sim::Input>> ticks; ///< That feed's confirmed inputs, since any new world.
    std::vector<TimedEvent> events;             ///< That did happen.
    std::vector<Message> replies;
    std::vector<std::string> warnings;
    std::uint64_t hash_checks = 0;
    std::uint64_t desyncs = 0;
    std::optional<Error> failure; ///< The session cannot go on.
};

/// A client's end of a feed: how its confirmed world advances.
class FeedReceiver {
public:
    FeedReceiver() = default;
    FeedReceiver(const FeedReceiver&) = delete;
    FeedReceiver& operator=(const FeedReceiver&) = delete;
    virtual ~FeedReceiver() = default;

    virtual void read_message(const Message& message, FeedNews& news) = 0;

    /// The whole world that follows a Start, on the inputs feed.
    virtual void read_snapshot(ByteSpan /*bytes*/, FeedNews& /*news*/) {}

    /// `in` is past the header.
    virtual void read_packet(std::uint64_t sequence, std::uint64_t tick, BitReader& in, FeedNews& news) = 0;

    /// Call after a batch of reads, before using confirmed().
    virtual void finish_reading(FeedNews& /*news*/) {}

    /// Null until the first world has come.
    virtual const sim::State* confirmed() const = 0;

    /// The packets that the server may use as baselines.
    virtual Receipts receipts() const { return {}; }

    /// Called before each predicted step, to give the world what the server will have then and the feed knows already.
    virtual void prepare_step(sim::State& /*predicted*/) {}

    /// Called once a tick with a copy of the predicted world, to make what is not predicted fit to draw.
    virtual void interpolate(sim::State& /*shown*/) {}

    /// Ticks by which interpolate() last put what it draws in the past.
    virtual double drawing_lag() const { return 0; }
};

} // namespace tactus::net
