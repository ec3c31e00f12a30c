#pragma once

#include "client/present/level/diagram.h"
#include "client/present/level/effect_layer.h"
#include "client/present/level/object_layer.h"
#include "client/present/level/scenery.h"

namespace tactus::client {

/// One level, in its own pixels: its scenery, objects and effects. It can still be drawn, as it was last shown, when
/// the world has moved on.
class LevelView : public render::Node {
public:
    LevelView(const std::shared_ptr<const LoadedArt>& loaded_art, const WorldView& view, std::uint16_t level);

    /// Drawn over the scenery that is behind the objects, if it is set.
    std::function<void(render::Renderer&)> under_objects;

    /// `area` is the pixels that show. `ticks` have passed since the last call.
    void show(const WorldView& view, const render::Rect& area, float ticks);
    /// Forgets the view, which is about to end.
    void freeze() { view_ = {}; }
    /// Ends particles and flashes.
    void calm();

    /// Whether its level has since been generated again, or has come from the server.
    bool is_outdated(const sim::State& world) const;

    std::uint16_t level() const { return level_; }
    const Wrap& wrap() const { return wrap_; }
    render::Color background() const { return background_; }
    const Scenery& scenery() const { return *scenery_; }
    ObjectLayer& objects() const { return *objects_; }
    EffectLayer& effects() const { return *effects_; }

private:
    std::uint16_t level_;
    std::uint64_t generated_hash_;
    Wrap wrap_;
    render::Color background_;
    WorldView view_;
    std::shared_ptr<Scenery> scenery_;
    std::shared_ptr<ObjectLayer> objects_;
    std::shared_ptr<EffectLayer> effects_;
};

} // namespace tactus::client
