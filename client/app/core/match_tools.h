#pragma once

#include "client/source/world_view.h"
#include "render/scene/node.h"

namespace tactus::sim {
struct NamedValue;
} // namespace tactus::sim

namespace tactus::client {

class Presenter;

/// Whose values the inspector is listing.
struct Inspected {
    enum class Kind : std::uint8_t { world, player, object };

    Kind kind = Kind::world;
    std::uint64_t id = 0; ///< A player's seat, or an object's key.

    friend bool operator==(const Inspected&, const Inspected&) = default;
};

/// What a maker can do to a live match, and a player cannot. It lasts as long as the scene, through every reload.
class MatchTools : public render::Node {
public:
    const Presenter* presenter = nullptr; ///< The scene's, once it has one.

    /// In place of MatchSource::advance().
    virtual void advance(float seconds, bool is_overlay_open) = 0;

    // These two are called among the overlay's windows.
    virtual void draw_windows() = 0;
    /// False, with nothing drawn, for a value that cannot be edited.
    virtual bool draw_editor(const WorldView& view, const Inspected& owner, const sim::NamedValue& value) = 0;
};

} // namespace tactus::client
