#pragma once

#include "client/ui/ui_layer.h"
#include "render/nodes/particles.h"
#include "render/text/font.h"

namespace tactus::client {

/// Hills that drift by at dusk, behind the menus. It is drawn by code, since the client has no files of its own.
class Backdrop : public ParentSized {
public:
    Backdrop();

protected:
    void on_resize() override;
    void update(float seconds) override { seconds_ += seconds; }
    void draw(render::Renderer& renderer) override;

private:
    std::shared_ptr<render::Node> land_;
    std::shared_ptr<render::Particles> fireflies_;
    float seconds_ = 0;
};

} // namespace tactus::client
