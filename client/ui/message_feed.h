#pragma once

#include "client/ui/ui_layer.h"
#include "render/text/font.h"

namespace tactus::client {

/// Chat and notices, which stack up from the bottom left and fade away.
class MessageFeed : public ParentSized {
public:
    explicit MessageFeed(render::FontPtr font) : font_(std::move(font)) {}

    /// Units to leave clear at the bottom.
    float floor = 0;

    void post(std::string_view text, render::Color color = render::white);

protected:
    void update(float seconds) override;

private:
    render::FontPtr font_;
};

} // namespace tactus::client
