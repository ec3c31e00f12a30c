#pragma once

#include "client/present/widgets/values.h"

namespace tactus::client {

/// A declared picture, as it is at one moment.
class AnimatedPicture {
public:
    /// False if the subject lacks the value that chooses it. `palette` is in Presentation::palettes, or none.
    bool choose(const ui::Picture& picture, const Subject& subject, ui::Ref palette = ui::none);
    /// Plays on; or with `frame`, holds that one.
    void pass(double ticks, std::optional<double> frame = {});

    render::Vec2 size() const { return bounds_.size(); }
    /// `box` is a whole multiple of its size.
    void draw(render::Renderer& renderer, const render::Rect& box, bool flips, render::Color tint) const;
    /// The corners keep their size, and the rest repeats.
    void draw_sliced(render::Renderer& renderer, const render::Rect& box, float border) const;

private:
    const render::SpriteFrame* frame() const;

    const LoadedArt* loaded_art_ = nullptr;
    content::SpriteRef sprite_;
    ui::Ref palette_ = ui::none;
    render::SpriteFrame image_;
    render::Rect bounds_; ///< From the frames' origin.
    double ticks_ = 0;
    std::optional<std::size_t> held_frame_;
};

} // namespace tactus::client
