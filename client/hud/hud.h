#pragma once

#include "client/hud/values.h"
#include "client/present/gallery.h"
#include "render/text/label.h"

namespace tactus::client {

/// One widget that a game declares. Its content size is what it covers.
class HudWidget : public render::Node {
public:
    /// The widget belongs to the gallery's art.
    HudWidget(const content::Widget& widget, std::shared_ptr<const Gallery> gallery, const render::FontPtr& font);

    const content::Widget& declared() const { return widget_; }
    /// Takes the subject's values, or hides.
    void show(const Subject& subject);

protected:
    void draw(render::Renderer& renderer) override;

private:
    bool read_values(const Subject& subject);
    void draw_icon(render::Renderer& renderer, content::SpriteRef sprite, float x) const;

    const content::Widget& widget_;
    std::shared_ptr<const Gallery> gallery_;
    std::shared_ptr<render::Label> label_;
    render::Rect icon_box_; ///< From the sprites' origin.
    double value_ = 0;
    double max_ = 0;
    int icons_ = 0;
    double ticks_ = 0;
};

/// A game's HUD, within this node's content size.
class Hud : public render::Node {
public:
    enum class Share : std::uint8_t { all, personal, common };

    Hud(const sim::Game& game, const std::shared_ptr<const Gallery>& gallery, const render::FontPtr& font, Share share);

    void show(const View& view, std::optional<std::uint16_t> seat);

private:
    std::vector<std::shared_ptr<HudWidget>> widgets_;
};

/// The widgets that follow objects, in level pixels.
class Nameplates : public render::Node {
public:
    Nameplates(std::shared_ptr<const Gallery> gallery, render::FontPtr font);

    /// `own` is the avatar of the player who is looking, or null.
    void show(const View& view, std::span<const sim::Object* const> objects, const sim::Object* own);

private:
    std::shared_ptr<const Gallery> gallery_;
    render::FontPtr font_;
    std::vector<std::vector<std::shared_ptr<HudWidget>>> pools_; ///< For each declared nameplate.
};

} // namespace tactus::client
