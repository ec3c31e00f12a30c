#pragma once

#include "client/source/game_loader.h"
#include "client/source/recent_play.h"
#include "client/source/world_view.h"

#include <set>

namespace tactus::client {

/// Keeps the last seconds in which the local players did anything, and plays their input again on any version of the
/// game. It has a world of its own, so the match, its save and its recording know nothing of it.
class InputReplay {
public:
    /// Where an avatar was on one tick.
    struct Spot {
        std::uint16_t level = sim::no_index; ///< That, while the player had none.
        render::Rect body;
    };
    using Path = std::vector<Spot>;

    /// Call it every frame. It notices when the players last pressed anything.
    void follow(const RecentPlay& history, std::span<const std::uint16_t> seats);
    /// Call it before the history is forgotten. Without new input, what was kept before stays.
    void keep(const RecentPlay& history);

    /// False if nothing has been kept.
    bool start(const GamePtr& game);
    void advance(float seconds);
    void stop() { world_.reset(); }
    /// None unless it is playing.
    std::optional<WorldView> view() const;

    /// For each player, as it was first played; and as far as the replay has got. They go when the players move again.
    std::span<const Path> old_paths() const { return new_paths_.empty() ? std::span<const Path>() : old_paths_; }
    std::span<const Path> new_paths() const { return new_paths_; }

private:
    bool is_pressing(const sim::Input& input) const;
    void add_spots(std::vector<Path>& paths, const sim::State& world, const sim::Game& game) const;

    std::vector<std::uint16_t> seats_;
    std::set<std::uint16_t> pressing_;         ///< Of those.
    std::uint64_t followed_to_ = 0;            ///< A tick.
    std::optional<std::uint64_t> last_active_; ///< Likewise, if there has been input since keep().

    GamePtr kept_game_;
    sim::State kept_start_;
    std::vector<std::uint16_t> kept_seats_;
    std::vector<std::vector<sim::Input>> kept_steps_;
    std::vector<Path> old_paths_;

    GamePtr game_;
    std::vector<std::vector<sim::Input>> steps_; ///< As `game_` numbers things.
    sim::State previous_;
    std::optional<sim::World> world_;
    std::size_t steps_taken_ = 0;
    float blend_ = 0;
    std::vector<Path> new_paths_;
};

} // namespace tactus::client
