#pragma once

#include "client/present/art/loaded_art.h"
#include "render/nodes/particles.h"
#include "sim/world/report.h"

namespace tactus::client {

/// Bursts of particles, in level pixels. They keep the game's time, so they stop when it is paused.
class EffectLayer : public render::Node {
public:
    explicit EffectLayer(std::shared_ptr<const LoadedArt> loaded_art) : loaded_art_(std::move(loaded_art)) {}

    /// Does nothing if the game declares no effect of that name.
    void start(const sim::ViewEvent& event, std::string_view name);
    void cancel(std::uint64_t id);
    void clear() { bursts_->remove_all_children(); }
    void pass(float ticks) { bursts_->advance(ticks); }

protected:
    void on_enter() override { bursts_->enter(*director()); }
    void on_exit() override { bursts_->exit(); }
    void draw(render::Renderer& renderer) override { bursts_->visit(renderer); }

private:
    std::shared_ptr<const LoadedArt> loaded_art_;
    /// Not a child, since its clock counts ticks.
    render::NodePtr bursts_ = std::make_shared<render::Node>();
};

} // namespace tactus::client
