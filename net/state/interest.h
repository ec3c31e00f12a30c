#pragma once

#include "content/game/loaded_game.h"
#include "sim/world.h"

#include <map>

namespace tactus::net {

struct Focus {
    std::uint16_t level = 0;
    sim::Vec2 position;
};

/// Whose eyes a client sees with.
struct Viewer {
    std::vector<std::uint16_t> seats; ///< Its own players. With none, it is a spectator.
    std::uint16_t followed = 0;
    std::map<std::uint16_t, Focus> focuses; ///< By seat: where it last looked, which serves while it has no avatar.
};

/// A part of a level that a client is sent.
struct Region {
    std::uint16_t level = 0;
    sim::Vec2 centre;
    sim::Box box;
    bool is_shown = true; ///< Otherwise it is past an edge, and only may be.
};

/// Decides what each client of the state feed may see.
class Interest {
public:
    explicit Interest(const content::LoadedGame& game);

    /// Call before each round of regions_of(), during which `world` must not change.
    void take(const sim::State& world);

    std::vector<Region> regions_of(Viewer& viewer) const;

private:
    std::vector<std::uint16_t> seats_seen_by(const Viewer& viewer) const;
    void add_around(const Focus& focus, std::vector<Region>& regions) const;
    void add_level(std::uint16_t level, const Focus* focus, std::vector<Region>& regions) const;

    const sim::Game& game_;
    sim::Vec2 reach_;
    std::uint16_t followed_type_ = sim::no_index; ///< What the game's camera follows in place of an avatar.
    const sim::State* world_ = nullptr;
    std::map<std::uint16_t, sim::Vec2> camera_targets_; ///< By level.
};

} // namespace tactus::net
