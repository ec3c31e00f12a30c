#pragma once

#include "client/ui/ui_layer.h"
#include "render/nodes/shapes.h"
#include "render/text/label.h"

namespace tactus::client {

/// A problem that stays across the top of a UiLayer for as long as it lasts.
class Banner : public ParentSized {
public:
    explicit Banner(const render::FontPtr& font);

    /// An empty text hides it.
    void set_text(std::string_view text);

protected:
    void update(float seconds) override;

private:
    std::shared_ptr<render::Rectangle> plate_;
    std::shared_ptr<render::Label> label_;
};

} // namespace tactus::client
