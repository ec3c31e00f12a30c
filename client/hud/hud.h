#pragma once

#include "client/hud/element.h"

namespace tactus::client {

class Stage;

/// A game's HUD, within this node's content size.
class Hud : public render::Node {
public:
    enum class Share : std::uint8_t { all, personal, common };

    Hud(std::shared_ptr<const Kit> kit, Share share);

    /// `stage` is the picture that the player is in.
    void show(const View& view, std::optional<std::uint16_t> seat, const Stage& stage);

private:
    std::optional<render::Vec2> pointer_of(const Subject& subject, const Stage& stage) const;

    std::shared_ptr<const Kit> kit_;
    std::vector<std::shared_ptr<Element>> elements_;
    PassClock clock_;
};

/// The widgets that follow objects, in level pixels.
class Nameplates : public render::Node {
public:
    explicit Nameplates(std::shared_ptr<const Kit> kit) : kit_(std::move(kit)) {}

    /// `own` is the avatar of the player who is looking, or null.
    void show(const View& view, std::span<const sim::Object* const> objects, const sim::Object* own);

private:
    using Key = std::pair<std::size_t, std::uint64_t>; ///< A declared nameplate, and an object's key.

    std::shared_ptr<const Kit> kit_;
    std::map<Key, std::shared_ptr<Element>> elements_;
    PassClock clock_;
};

} // namespace tactus::client
