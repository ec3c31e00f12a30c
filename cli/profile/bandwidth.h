#pragma once

#include "content/game/loaded_game.h"
#include "sim/world.h"

#include <memory>
#include <string>
#include <vector>

namespace tactus::cli {

/// What one client is sent. Each list has the largest first.
struct Bandwidth {
    struct Row {
        std::string name;
        double bytes = 0;
    };

    double bytes = 0;                   ///< Of the packets, as they are given to the transport.
    std::uint64_t updates_withheld = 0; ///< Rows that waited, since the client's budget was spent.
    std::vector<Row> types;             ///< They add up to `bytes`. What is no object has a name in brackets.
    std::vector<Row> variables;         ///< Fields too.
};

/// Runs the state feed for the first player of a match, and counts what its bits were for.
class BandwidthMeter {
public:
    static constexpr std::uint32_t round_trip_ms = 100; ///< A change is repeated until it is acknowledged.

    explicit BandwidthMeter(const content::LoadedGame& game);
    ~BandwidthMeter();

    /// Call after every step.
    void note_step(const sim::World& world);

    Bandwidth bandwidth() const;

private:
    struct Feed;
    std::unique_ptr<Feed> feed_;
};

} // namespace tactus::cli
