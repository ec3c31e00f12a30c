#include "client/present/level/scenery.h"

#include "client/present/level/decorations.h"
#include "client/source/world_view.h"
#include "content/game/generated_art.h"
#include "render/draw/renderer.h"
#include "render/tiles/image_layer.h"
#include "render/tiles/tile_painter.h"

#include <bit>
#include <utility>

namespace tactus::client {
namespace {

using render::IRect;
using render::IVec2;

/// Grows to hold the cells that it is given, as far out as anything can be.
class CellHull {
public:
    void add(IVec2 cell) {
        constexpr int far = 1 << 29;
        cell = {std::clamp(cell.x, -far, far), std::clamp(cell.y, -far, far)};
        first_ = is_empty_ ? cell : IVec2{std::min(first_.x, cell.x), std::min(first_.y, cell.y)};
        last_ = is_empty_ ? cell : IVec2{std::max(last_.x, cell.x), std::max(last_.y, cell.y)};
        is_empty_ = false;
    }

    IRect box() const {
        return is_empty_ ? IRect{} : IRect{first_.x, first_.y, last_.x - first_.x + 1, last_.y - first_.y + 1};
    }

private:
    IVec2 first_;
    IVec2 last_;
    bool is_empty_ = true;
};

/// A layer of tiles, less those that scripts have changed the physics of.
class LayerTiles : public render::TileSource {
public:
    LayerTiles(const content::LayerArt& layer, const CellChanges& changes) : layer_(layer), changes_(changes) {}

protected:
    const content::LayerArt& layer() const { return layer_; }
    const std::vector<sim::TileChange>& changes() const { return changes_.list; }

    const sim::TileChange* change_at(IVec2 cell) const {
        const auto place = [](const sim::TileChange& change) { return std::pair(change.y, change.x); };
        const auto found = std::ranges::lower_bound(changes(), std::pair(cell.y, cell.x), {}, place);
        return found != changes().end() && found->x == cell.x && found->y == cell.y ? &*found : nullptr;
    }

    bool shows(render::TileId tile, IVec2 cell) const {
        if (tile == 0 || change_at(cell) == nullptr) {
            return tile != 0;
        }
        const auto found = std::ranges::lower_bound(layer_.physics_tiles, tile);
        if (found == layer_.physics_tiles.end() || *found != tile) {
            return true;
        }
        const auto index = static_cast<std::size_t>(found - layer_.physics_tiles.begin());
        return index < layer_.physics_kinds.size() &&
               changes_.kept_kinds.contains({cell.y, cell.x, layer_.physics_kinds[index]});
    }

private:
    const content::LayerArt& layer_;
    const CellChanges& changes_;
};

class GridTiles : public LayerTiles, public PlacedTiles {
public:
    GridTiles(const content::LayerArt& art, const CellChanges& changes, std::span<const std::uint32_t> kind_tiles)
        : LayerTiles(art, changes), kind_tiles_(kind_tiles) {
        if (const IRect own = to_render(art.cells.bounds()); !own.empty()) {
            own_cells_.add(own.origin());
            own_cells_.add({own.right() - 1, own.bottom() - 1});
        }
    }

    /// A script can put a tile anywhere, but each cell in these is read for each lap of a level that wraps.
    IRect bounds() const override {
        CellHull cells = own_cells_;
        for (const sim::TileChange& change : std::span(changes()).first(kind_tiles_.empty() ? 0 : changes().size())) {
            cells.add({change.x, change.y});
        }
        return cells.box();
    }

    void read_cell(IVec2 cell, std::vector<render::Tile>& tiles) const override {
        for_each_tile(cell, [&](std::uint32_t tile) { tiles.push_back({id_of(tile), flip_of(tile)}); });
    }

    IRect placed_bounds() const override { return bounds(); }

    void read_placed(IVec2 cell, std::vector<std::uint32_t>& tiles) const override {
        for_each_tile(cell, [&](std::uint32_t tile) { tiles.push_back(tile); });
    }

private:
    template <typename Visit>
    void for_each_tile(IVec2 cell, Visit visit) const {
        if (const std::uint32_t tile = layer().cells.at(cell.x, cell.y); shows(id_of(tile), cell)) {
            visit(tile);
        }
        const sim::TileChange* change = change_at(cell);
        for (const std::uint16_t kind : (change == nullptr ? sim::TileChange{} : *change).kinds()) {
            if (kind != 0 && kind < kind_tiles_.size() && kind_tiles_[kind] != 0) {
                visit(kind_tiles_[kind]);
            }
        }
    }

    std::span<const std::uint32_t> kind_tiles_;
    CellHull own_cells_;
};

/// LDtk's stacked, translucent and off-grid tiles.
class LooseTiles : public LayerTiles {
public:
    LooseTiles(const content::LayerArt& art, const CellChanges& changes) : LayerTiles(art, changes) {
        for (const content::map::LooseTile& tile : art.loose_tiles) {
            const IVec2 cell{render::floor_div(tile.x, art.cell_width), render::floor_div(tile.y, art.cell_height)};
            const IVec2 offset{tile.x - cell.x * art.cell_width, tile.y - cell.y * art.cell_height};
            const auto rank = static_cast<std::uint32_t>(tiles_.size() + 1);
            tiles_.emplace(std::pair(cell.y, cell.x),
                           render::Tile{id_of(tile.tile), flip_of(tile.tile), tile.alpha, offset, rank});
            max_offset_ = std::max({max_offset_, offset.x, offset.y});
            cells_.add(cell);
        }
    }

    IRect bounds() const override { return cells_.box(); }
    int max_offset() const override { return max_offset_; }

    void read_cell(IVec2 cell, std::vector<render::Tile>& tiles) const override {
        for (auto [entry, end] = tiles_.equal_range({cell.y, cell.x}); entry != end; ++entry) {
            if (shows(entry->second.id, cell)) {
                tiles.push_back(entry->second);
            }
        }
    }

private:
    std::multimap<std::pair<int, int>, render::Tile> tiles_; ///< By row, then column.
    CellHull cells_;
    int max_offset_ = 0;
};

class GeneratedTiles : public render::TileSource {
public:
    GeneratedTiles(std::shared_ptr<const content::GeneratedArt> art, std::size_t layer)
        : art_(std::move(art)), layer_(layer), reach_(art_->reach_of(layer)) {}

    IRect bounds() const override { return to_render(art_->cells_of(layer_)); }
    int max_offset() const override { return reach_; }

    void read_cell(IVec2 cell, std::vector<render::Tile>& tiles) const override {
        chosen_.clear();
        art_->read(layer_, cell.x, cell.y, chosen_);
        for (const content::ChosenTile& it : chosen_) {
            tiles.push_back({id_of(it.tile), flip_of(it.tile), it.alpha, {it.x, it.y}, it.rank});
        }
    }

private:
    std::shared_ptr<const content::GeneratedArt> art_;
    std::size_t layer_;
    int reach_;
    mutable std::vector<content::ChosenTile> chosen_;
};

/// A layer that repeats with its level, unless it stays on the screen or repeats by itself.
template <typename Layer>
class Lapped : public Layer {
public:
    template <typename... Arguments>
    Lapped(const Wrap& wrap, const content::LayerArt& art, Arguments&&... arguments)
        : Layer(std::forward<Arguments>(arguments)...),
          wrap_{wrap.bounds, wrap.x && !art.repeat_x && art.parallax.x.raw != 0,
                wrap.y && !art.repeat_y && art.parallax.y.raw != 0} {}

    bool repeats() const { return wrap_.repeats(); }

protected:
    void draw_scenery(render::Renderer& renderer) override {
        if (!repeats()) {
            Layer::draw_scenery(renderer);
            return;
        }
        const Wrap own{this->parent_to_node().apply(wrap_.bounds), wrap_.x, wrap_.y};
        if (!own.bounds.empty()) {
            draw_laps(renderer, own, [&](render::Vec2 /*lap*/) { Layer::draw_scenery(renderer); });
        }
    }

private:
    Wrap wrap_;
};

std::shared_ptr<render::ImageLayer> make_image_layer(const content::LayerArt& layer, const LoadedArt& loaded_art,
                                                     const Wrap& wrap) {
    const render::Rect source = render::to_float(to_render(layer.image_source));
    auto node = std::make_shared<Lapped<render::ImageLayer>>(
        wrap, layer, render::Animation{{render::SpriteFrame::of(loaded_art.texture(layer.image), source)}});
    node->set_scale({to_float(layer.image_size.x) / source.width, to_float(layer.image_size.y) / source.height});
    node->set_repeat(layer.repeat_x, layer.repeat_y);
    return node;
}

render::RenderOrder to_render(content::map::RenderOrder order) {
    switch (order) {
    case content::map::RenderOrder::right_up:
        return render::RenderOrder::right_up;
    case content::map::RenderOrder::left_down:
        return render::RenderOrder::left_down;
    case content::map::RenderOrder::left_up:
        return render::RenderOrder::left_up;
    default:
        return render::RenderOrder::right_down;
    }
}

/// Whether a layer lies where the objects are, so that they can be sorted among its pictures.
bool can_occlude(const content::LayerArt& layer) {
    return layer.kind != content::LayerArt::Kind::image && layer.parallax == content::LayerArt().parallax &&
           layer.blend == content::map::BlendMode::normal;
}

/// The cell of a level's map that a square of its physics stands for. Nothing for a square that cells share.
std::optional<IVec2> cell_of_square(const sim::Level& level, const sim::TileChange& square) {
    if (!level.grid) {
        return IVec2{square.x, square.y};
    }
    const sim::Vec2 size{sim::Fixed::from_int(level.tile_width), sim::Fixed::from_int(level.tile_height)};
    const sim::Vec2 corner{size.x * square.x, size.y * square.y};
    const sim::MapCell cell = sim::cell_at(*level.grid, corner + sim::Vec2{size.x / 2, size.y / 2});
    if (sim::share_of(*level.grid, cell, {corner, corner + size}) != sim::Share::all) {
        return std::nullopt;
    }
    return IVec2{static_cast<int>(cell.x), static_cast<int>(cell.y)};
}

CellChanges cell_changes_of(std::span<const sim::TileChange> squares, const sim::State& world, const sim::Game& game) {
    CellChanges changes;
    for (const sim::TileChange& square : squares) {
        const std::optional<IVec2> cell = cell_of_square(game.levels[square.level], square);
        if (!cell) {
            continue;
        }
        changes.list.push_back({square.level, cell->y, cell->x, square.kind, square.more, square.kept});
        if (square.kept == 0) {
            continue;
        }
        const sim::SquareTiles tiles = sim::tiles_at(world, game, square.level, square.x, square.y);
        for (const std::uint16_t tile : std::span(tiles).first(static_cast<std::size_t>(std::popcount(square.kept)))) {
            changes.kept_kinds.emplace(cell->y, cell->x, game.tiles[tile].kind);
        }
    }
    std::ranges::sort(changes.list);
    return changes;
}

} // namespace

Scenery::Scenery(std::shared_ptr<const LoadedArt> loaded_art, std::size_t level, Look look, const Wrap& wrap,
                 const sim::Game* game, const sim::State* world)
    : loaded_art_(std::move(loaded_art)), level_(level), look_(look), wrap_(wrap) {
    if (level >= loaded_art_->art().levels.size()) {
        return;
    }
    art_ = &loaded_art_->art().levels[level];
    tiles_ = loaded_art_->tile_set(art_->tileset);
    if (world != nullptr && game->levels[level].is_generated) {
        generated_ = std::make_shared<content::GeneratedArt>(loaded_art_->art(), *game, *world,
                                                             static_cast<std::uint16_t>(level));
        art_ = &generated_->level();
        tiles_ = loaded_art_->make_tile_set(generated_->tileset());
    }
    const content::LevelArt& art = *art_;
    layers_below_objects_ = art.layers_below_objects;
    if (art.grid && game != nullptr) {
        occluders_ = std::make_shared<Occluders>(*art.grid, wrap_);
        while (layers_below_objects_ < art.layers.size() && can_occlude(art.layers[layers_below_objects_])) {
            ++layers_below_objects_;
        }
    }
    bool has_floor = false;
    for (std::size_t index = 0; index < art.layers.size(); ++index) {
        const content::LayerArt& layer = art.layers[index];
        if (layer.kind == content::LayerArt::Kind::tiles && art.grid) {
            const auto node = std::make_shared<Lapped<CellLayer>>(
                wrap_, layer, std::make_shared<GridTiles>(layer, changes_, kind_tiles_of(index)), tiles_, *art.grid,
                to_render(art.render_order));
            add_pictures(node, index);
            if (occluders_ && can_occlude(layer) && !layer.cells.chunks().empty() && !std::exchange(has_floor, true)) {
                occluders_->measure_floor(*node, layer, *game);
            }
        } else if (layer.kind == content::LayerArt::Kind::tiles) {
            add_tiles(index);
        } else if (layer.kind == content::LayerArt::Kind::decorations && look == Look::as_played) {
            add_pictures(std::make_shared<Lapped<Decorations>>(wrap_, layer, layer.decorations, loaded_art_, *tiles_),
                         index);
        } else if (layer.kind == content::LayerArt::Kind::image && !to_render(layer.image_source).empty()) {
            add_layer(make_image_layer(layer, *loaded_art_, wrap_), index);
        }
    }
}

std::span<const std::uint32_t> Scenery::kind_tiles_of(std::size_t index) const {
    const content::LevelArt& art = *art_;
    return index == art.kind_layer ? std::span(art.kind_tiles) : std::span<const std::uint32_t>();
}

void Scenery::add_pictures(const std::shared_ptr<PictureLayer>& node, std::size_t index) {
    const content::LevelArt& art = *art_;
    add_layer(node, index);
    if (occluders_ && index < layers_below_objects_ && can_occlude(art.layers[index])) {
        occluders_->add(node, art.layers[index].sorting, index >= art.layers_below_objects);
    }
}

void Scenery::add_tiles(std::size_t index) {
    const content::LevelArt& art = *art_;
    const content::LayerArt& layer = art.layers[index];
    const std::span<const std::uint32_t> kind_tiles = kind_tiles_of(index);
    std::vector<std::shared_ptr<const render::TileSource>> sources;
    const bool is_generated = generated_ && generated_->cells_of(index).width > 0;
    if (is_generated) {
        sources.push_back(std::make_shared<GeneratedTiles>(generated_, index));
    }
    if (!layer.cells.chunks().empty() || !kind_tiles.empty()) {
        sources.push_back(std::make_shared<GridTiles>(layer, changes_, kind_tiles));
    }
    if (!layer.loose_tiles.empty()) {
        sources.push_back(std::make_shared<LooseTiles>(layer, changes_));
    }
    for (const auto& source : sources) {
        const auto node = std::make_shared<Lapped<render::TileLayer>>(wrap_, layer, source, tiles_,
                                                                      IVec2{layer.cell_width, layer.cell_height});
        // A buffer holds one place, and a seam shows two. Nor can it blend tile by tile.
        node->set_buffered(!node->repeats() && layer.blend == content::map::BlendMode::normal);
        node->set_render_order(to_render(art.render_order));
        add_layer(node, index);
        tile_layers_.push_back(node);
        if (is_generated && source == sources.front()) {
            generated_layers_.emplace_back(index, node);
        }
        if (!layer.physics_tiles.empty() || !kind_tiles.empty()) {
            changing_layers_.push_back(node);
        }
    }
}

void Scenery::add_layer(const std::shared_ptr<render::ParallaxLayer>& node, std::size_t index) {
    const content::LevelArt& art = *art_;
    const content::LayerArt& layer = art.layers[index];
    render::Color tint = to_render(layer.tint);
    tint.a = render::to_channel(static_cast<float>(tint.a) * to_float(layer.opacity));
    node->set_color(tint);
    node->set_position(to_float(layer.offset));
    static_assert(static_cast<int>(content::map::BlendMode::exclusion) ==
                  static_cast<int>(render::BlendMode::exclusion));
    node->set_blend_mode(static_cast<render::BlendMode>(layer.blend));
    if (look_ == Look::as_played && layer.scales_with_parallax) { // LDtk scales it about the level's top left.
        const float scale = std::max(to_float(layer.parallax.x), 0.01F);
        node->set_scale(scale);
        node->set_position(to_float(layer.offset) * scale);
        node->set_parallax(to_float(layer.parallax));
    } else if (look_ == Look::as_played) {
        node->set_parallax(to_float(layer.parallax), to_float(art.parallax_origin));
    }
    add_child(node, index < layers_below_objects_ ? -1 : 1);
    layers_.push_back(node);
}

void Scenery::set_time(double seconds) {
    for (const auto& layer : layers_) {
        layer->set_time(seconds);
    }
}

void Scenery::set_changes(const sim::State& world, const sim::Game& game) {
    const auto here = std::ranges::equal_range(world.tiles, level_, {}, &sim::TileChange::level);
    std::vector<sim::TileChange> differences;
    std::ranges::set_symmetric_difference(changed_squares_, here, std::back_inserter(differences));
    if (differences.empty()) {
        return;
    }
    changed_squares_.assign(here.begin(), here.end());
    if (generated_) {
        generated_->set_changes(changed_squares_);
        for (const auto& [index, layer] : generated_layers_) {
            for (const sim::TileChange& change : differences) {
                layer->invalidate(to_render(generated_->cells_around(index, change.x, change.y)));
            }
        }
        return;
    }
    changes_ = cell_changes_of(changed_squares_, world, game);
    for (const auto& layer : changing_layers_) {
        for (const sim::TileChange& change : differences) {
            layer->invalidate(IVec2{change.x, change.y});
        }
    }
}

} // namespace tactus::client
