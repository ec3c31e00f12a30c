#pragma once

#include "client/present/art/loaded_art.h"
#include "client/present/level/picture_layer.h"
#include "render/text/label.h"

#include <map>
#include <memory>

namespace tactus::client {

/// The tile objects and text objects of one layer that spawn nothing.
class Decorations : public PictureLayer {
public:
    Decorations(const std::vector<content::Decoration>& decorations, std::shared_ptr<const LoadedArt> loaded_art,
                const render::TileSet& tiles);

    /// Without the texts.
    std::vector<TilePicture> pictures_in(const render::Rect& area) const override;

protected:
    void draw_scenery(render::Renderer& renderer) override;

private:
    struct Entry {
        render::Rect box;
        std::size_t index = 0;
    };

    /// Indices, in drawing order.
    std::vector<std::size_t> find(const render::Rect& area) const;
    std::optional<TilePicture> picture_of(const content::Decoration& decoration) const;
    void draw_text(render::Renderer& renderer, std::size_t index);

    const std::vector<content::Decoration>& decorations_;
    std::shared_ptr<const LoadedArt> loaded_art_;
    const render::TileSet& tiles_;
    std::vector<Entry> by_top_;
    float tallest_ = 0;
    std::map<std::size_t, std::shared_ptr<render::Label>> labels_; ///< Of the texts that have been seen.
};

} // namespace tactus::client
