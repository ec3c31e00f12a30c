#pragma once

#include "client/present/widgets/element.h"

#include <map>

namespace tactus::client {

/// The widgets that follow objects, in level pixels.
class Nameplates : public render::Node {
public:
    explicit Nameplates(std::shared_ptr<const WidgetContext> context) : context_(std::move(context)) {}

    /// `own` is the avatar of the player who is looking, or null.
    void show(const WorldView& view, std::span<const sim::Object* const> objects, const sim::Object* own);

private:
    using Key = std::pair<std::size_t, std::uint64_t>; ///< A declared nameplate, and an object's key.

    std::shared_ptr<const WidgetContext> context_;
    std::map<Key, std::shared_ptr<Element>> elements_;
    PassClock clock_;
};

} // namespace tactus::client
