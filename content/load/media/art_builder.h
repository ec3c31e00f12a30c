#pragma once

#include "content/game/art.h"
#include "content/game/name_index.h"
#include "content/import/map/map.h"
#include "content/import/sheet/sheet.h"
#include "content/load/folder.h"
#include "sim/game.h"

#include <map>
#include <set>
#include <string>

namespace tactus::content {

class AssetCache;

/// Adds to a game's art, with each image once. What fails has been reported.
class ArtBuilder {
public:
    /// With a cache, it is for a quick Draft: images get their sizes, and no pixels.
    ArtBuilder(Art& art, Diagnostics& diagnostics, AssetCache* cache = nullptr);

    bool is_quick() const { return cache_ != nullptr; }

    Art& art() { return art_; }

    /// `folder` is where the image must be, if anywhere. After an error the index names nothing.
    std::uint32_t add_image(const Image& image, const GameFolder* folder);

    /// Those that were added with no folder to keep to.
    const std::vector<Image>& unconfined_images() const { return unconfined_images_; }

    /// Adds a sheet for an object type, and its boxes and timing to the game's animations.
    std::optional<std::uint16_t> add_animation(const GameFolder& folder, std::string_view reference,
                                               const Location& where, sim::Game& game);

    /// Adds a sheet that only the presentation needs. All animations come first.
    std::optional<std::uint16_t> add_sheet(const GameFolder& folder, std::string_view reference, const Location& where,
                                           std::uint32_t tick_rate);

    const std::vector<std::string>& action_names(std::uint16_t sheet) const { return action_names_[sheet]; }

    /// Adds these tiles of a map, with those that they animate to, as the next tileset.
    void add_tileset(const map::Map& map, std::set<std::uint32_t> tiles, const GameFolder* folder);

private:
    std::optional<std::uint16_t> load_sheet(const GameFolder& folder, std::string_view reference, const Location& where,
                                            std::uint32_t tick_rate, sim::Game* game);

    Art& art_;
    Diagnostics& diagnostics_;
    AssetCache* cache_;
    Interner names_;
    std::int64_t pixels_ = 0;
    std::map<std::string, std::uint32_t> images_;
    std::vector<Image> unconfined_images_;
    std::map<std::string, std::optional<std::uint16_t>> sheets_;
    std::vector<std::vector<std::string>> action_names_; ///< For each sheet that this added.
};

} // namespace tactus::content
