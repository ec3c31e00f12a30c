#pragma once

#include "content/game/loaded_game.h"
#include "sim/world.h"

#include <map>
#include <optional>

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
    std::vector<std::uint32_t> predicted;   ///< Slots that PredictedSet last chose for it.
};

/// A part of a level that a client is sent.
struct Region {
    std::uint16_t level = 0;
    sim::Vec2 centre;
    sim::Box box;
    bool is_shown = true; ///< Otherwise it is past an edge or a door, and only may be.
};

/// Decides what each client of the state feed may see.
class Interest {
public:
    explicit Interest(const content::LoadedGame& game);

    /// Call before each round of regions_of(), during which `world` must not change.
    void take(const sim::State& world);

    std::vector<Region> regions_of(Viewer& viewer) const;

private:
    /// Where a type's variables say that it leads: the cells of its first level, and of its first vector.
    struct Destination {
        std::optional<std::uint32_t> level;
        std::optional<std::uint32_t> position;
    };
    struct Door {
        std::uint16_t level = 0;
        sim::Box approach;
        Focus leads_to;
    };

    void note_door(const sim::Object& object);
    void add_behind_doors(const Focus& focus, std::vector<Region>& regions) const;
    std::vector<std::uint16_t> seats_seen_by(const Viewer& viewer) const;
    void add_around(const Focus& focus, std::vector<Region>& regions) const;
    void add_level(std::uint16_t level, const Focus* focus, std::vector<Region>& regions) const;

    const sim::Game& game_;
    sim::Vec2 reach_;
    std::uint16_t followed_type_ = sim::no_index; ///< What the game's camera follows in place of an avatar.
    const sim::State* world_ = nullptr;
    std::map<std::uint16_t, sim::Vec2> camera_targets_; ///< By level.
    std::vector<Destination> destinations_;             ///< By type. Empty if none has a level.
    std::vector<Door> doors_;                           ///< Those that lead to live levels.
};

} // namespace tactus::net
