#pragma once

#include "render/scene/node.h"
#include "render/text/font.h"

namespace tactus::render {

struct WidgetColors {
    Color fill;
    Color outline;
    Color text;
};

/// How widgets look. Only the font has to be given.
struct Theme {
    FontPtr font;
    Vec2 padding{6, 3};
    WidgetColors normal{Color::rgb(0x262B44), Color::rgb(0x3A4466), Color::rgb(0xC0CBDC)};
    WidgetColors selected{Color::rgb(0x3A4466), Color::rgb(0xFEAE34), white};
    WidgetColors pressed{Color::rgb(0xFEAE34), Color::rgb(0xFEE761), Color::rgb(0x181425)};
    WidgetColors disabled{Color::rgb(0x1E2036), Color::rgb(0x262B44), Color::rgb(0x5A6988)};
};

/// A box that a Menu can select and work.
class Widget : public Node {
public:
    /// What Enter, a pad's A or a tap does.
    virtual void activate() = 0;
    /// What left (-1) and right (1) do. False if they mean nothing here.
    virtual bool adjust(int /*step*/) { return false; }

    const Theme& theme() const { return theme_; }

protected:
    explicit Widget(Theme theme) : theme_(std::move(theme)) {}

    const WidgetColors& colors(bool pressed = false) const;
    void draw_box(Renderer& renderer, const WidgetColors& colors) const;

private:
    Theme theme_;
};

} // namespace tactus::render
