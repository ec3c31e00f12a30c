#pragma once

#include "base/result.h"
#include "sim/world.h"

#include <deque>
#include <filesystem>
#include <span>
#include <string>
#include <vector>

// A client on the state feed has only a part of the world and no seed, so inputs would not replay its match. What it
// showed is recorded instead, tick by tick.

namespace tactus::content {
struct LoadedGame;
} // namespace tactus::content

namespace tactus::record {

/// One tick as a client showed it. Its sounds and effects are in the world's report.
struct View {
    sim::World world;
    std::uint16_t seat = 0; ///< Whose eyes it was seen with.
};

/// Without the seed, and with every private variable at its first value.
std::vector<std::uint8_t> encode_view(const sim::State& world, const sim::Game& game, std::uint16_t seat,
                                      std::span<const sim::ViewEvent> events);
/// It stands for `tick`, whichever it was made at.
Result<View> decode_view(std::span<const std::uint8_t> bytes, const sim::Game& game, std::uint64_t tick);

/// Remembers the last views, compressed a second at a time.
class RecentViews {
public:
    explicit RecentViews(std::size_t seconds) : seconds_(seconds) {}

    /// Call it every frame. A tick that was not shown repeats the next.
    void add(const sim::State& world, const sim::Game& game, std::uint16_t seat);
    /// They go with the next tick that is added.
    void add_events(std::span<const sim::ViewEvent> events);
    bool empty() const { return count_ == 0; }

    /// Writes a replay that ends now. `names` are by seat.
    Result<void> save(const std::filesystem::path& path, const content::LoadedGame& game,
                      std::span<const std::string> names) const;

private:
    std::size_t seconds_;
    std::deque<std::vector<std::uint8_t>> chunks_; ///< A second each.
    std::vector<std::uint8_t> waiting_;            ///< The views since the last of those.
    std::vector<sim::ViewEvent> events_;
    std::uint64_t count_ = 0;
    std::uint64_t last_tick_ = 0;
};

} // namespace tactus::record
