#pragma once

#include "client/app/core/app.h"
#include "client/input/panner.h"
#include "client/present/level/scenery.h"
#include "render/nodes/shapes.h"
#include "render/text/label.h"

namespace tactus::client {

/// Browses the levels of a bare map.
class MapScene : public render::Scene {
public:
    MapScene(App& app, std::shared_ptr<const LoadedArt> map, std::size_t level);

    bool on_event(const render::Event& event) override;

protected:
    void on_enter() override { show_level(level_); }
    void update(float seconds) override;
    void draw(render::Renderer& renderer) override;

private:
    void show_level(std::size_t level);
    std::string describe() const;

    std::shared_ptr<const LoadedArt> map_;
    std::size_t level_;
    std::shared_ptr<Scenery> scenery_;
    std::shared_ptr<Panner> panner_;
    std::shared_ptr<render::Rectangle> bar_;
    std::shared_ptr<render::Label> caption_;
    std::shared_ptr<render::Label> help_;
    render::Vec2 pointer_;
};

} // namespace tactus::client
