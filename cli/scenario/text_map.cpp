#include "cli/scenario/text_map.h"

#include "content/game/art.h"
#include "content/game/sounds.h"
#include "content/save/values.h"
#include "content/text/suggest.h"
#include "content/text/unicode.h"
#include "sim/save.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>

namespace tactus::cli {
namespace {

constexpr std::string_view level_name = "(scenario)";
constexpr std::array<std::pair<const char*, const char*>, 7> usual_keys{{{".", "empty"},
                                                                         {" ", "empty"},
                                                                         {"#", "solid"},
                                                                         {"-", "one_way"},
                                                                         {"H", "ladder"},
                                                                         {"~", "water"},
                                                                         {"^", "hazard"}}};

template <typename Thing>
std::optional<std::uint16_t> index_of(const std::vector<Thing>& things, std::string_view name,
                                      content::Suggester& suggester) {
    for (std::size_t index = 0; index < things.size(); ++index) {
        if (things[index].name == name) {
            return static_cast<std::uint16_t>(index);
        }
        suggester.consider(things[index].name);
    }
    return std::nullopt;
}

bool can_be_set(const sim::Game& game, const sim::Variable& variable) {
    return sim::is_made_of(game, variable.type, sim::can_be_saved);
}

/// What a character stands for: a tile, or an object in an empty cell.
struct Meaning {
    std::uint16_t tile = 0;
    std::optional<sim::Placement> object;
};

class LevelBuilder {
public:
    LevelBuilder(const Scenario& scenario, sim::Game& game, const sim::Level& model, content::Diagnostics& diagnostics)
        : scenario_(scenario), game_(game), diagnostics_(diagnostics),
          level_{.name = std::string(level_name), .tile_width = model.tile_width, .tile_height = model.tile_height} {}

    sim::Level build() {
        add_usual_keys();
        for (const Scenario::Key& key : scenario_.keys) {
            if (content::first_character(key.character.text).size != key.character.text.size()) {
                scenario_.report(key.character, "expected one character", diagnostics_);
            }
            legend_[key.character.text] = meaning_of(key);
        }
        std::int32_t columns = 0;
        std::int32_t y = 0;
        for (const Scenario::Word& row : scenario_.map) {
            std::int32_t x = 0;
            for (std::string_view rest = row.text; !rest.empty(); ++x) {
                const std::size_t size = content::first_character(rest).size;
                place({std::string(rest.substr(0, size)), row.line, row.column + x}, x, y);
                rest.remove_prefix(size);
            }
            columns = std::max(columns, x);
            ++y;
        }
        level_.bounds = {{}, corner(columns, y)};
        for (const auto& [key, cells] : cells_.chunks()) {
            sim::TileChunk& chunk = level_.chunks.emplace_back(sim::TileChunk{key.x, key.y});
            std::ranges::transform(cells, chunk.tiles.begin(),
                                   [](std::uint32_t tile) { return static_cast<std::uint16_t>(tile); });
        }
        return std::move(level_);
    }

    const content::LayerGrid& cells() const { return cells_; }

private:
    static_assert(content::LayerGrid::side == sim::TileChunk::side);

    sim::Vec2 corner(std::int64_t x, std::int64_t y) const {
        return {sim::Fixed::from_int(x * level_.tile_width), sim::Fixed::from_int(y * level_.tile_height)};
    }

    std::uint16_t add_slope(std::uint16_t kind, bool rises) {
        sim::Tile tile{kind};
        for (std::int32_t x = 0; x < level_.tile_width; ++x) {
            const std::int32_t from_top = rises ? level_.tile_width - 1 - x : x;
            tile.columns.push_back({static_cast<std::uint16_t>(from_top * level_.tile_height / level_.tile_width),
                                    static_cast<std::uint16_t>(level_.tile_height)});
        }
        game_.tiles.push_back(std::move(tile));
        return static_cast<std::uint16_t>(game_.tiles.size() - 1);
    }

    void add_usual_keys() {
        content::Suggester unused("");
        for (const auto& [character, name] : usual_keys) {
            if (const std::optional<std::uint16_t> kind = index_of(game_.tile_kinds, name, unused)) {
                legend_[character] = {*kind};
            }
        }
        if (const auto solid = legend_.find("#"); solid != legend_.end()) {
            legend_["/"] = {add_slope(solid->second.tile, true)};
            legend_["\\"] = {add_slope(solid->second.tile, false)};
        }
    }

    void add_setting(sim::Placement& placement, const Scenario::Word& word) {
        const sim::ObjectType& type = game_.types[placement.type];
        const std::size_t equals = word.text.find('=');
        const std::string name = word.text.substr(0, equals);
        content::Suggester suggester(name);
        const std::optional<std::uint16_t> index = index_of(type.variables, name, suggester);
        if (!index) {
            scenario_.report(word, fmt::format("{} has no variable '{}'{}", type.name, name, suggester.hint()),
                             diagnostics_);
            return;
        }
        const sim::Variable& variable = type.variables[*index];
        if (equals == std::string::npos || !can_be_set(game_, variable)) {
            scenario_.report(word, fmt::format("expected {}=VALUE, for a variable of a type that could be saved", name),
                             diagnostics_);
            return;
        }
        const sim::ValuePlace place(game_, variable);
        std::vector<sim::Cell> cells = type.initial_cells;
        if (const Result<void> read = content::parse_value(place, name, word.text.substr(equals + 1), cells); !read) {
            scenario_.report(word, read.error().message, diagnostics_);
            return;
        }
        for (std::uint32_t cell = variable.cell; cell < variable.cell + variable.cells(); ++cell) {
            placement.settings.push_back({cell, cells[cell]});
        }
    }

    Meaning meaning_of(const Scenario::Key& key) {
        content::Suggester suggester(key.meaning.text);
        const std::optional<std::uint16_t> type = index_of(game_.types, key.meaning.text, suggester);
        if (type && game_.types[*type].role == sim::Role::object) {
            sim::Placement placement{.type = *type};
            for (const Scenario::Word& setting : key.settings) {
                add_setting(placement, setting);
            }
            return {.object = std::move(placement)};
        }
        const std::optional<std::uint16_t> kind = index_of(game_.tile_kinds, key.meaning.text, suggester);
        if (!kind) {
            scenario_.report(key.meaning,
                             fmt::format("no object type or tile kind '{}'{}", key.meaning.text, suggester.hint()),
                             diagnostics_);
        } else if (!key.settings.empty()) {
            scenario_.report(key.settings.front(), "only an object has variables to set", diagnostics_);
        }
        return {kind.value_or(0)};
    }

    void place(const Scenario::Word& character, std::int32_t x, std::int32_t y) {
        const auto [entry, is_unknown] = legend_.try_emplace(character.text);
        if (is_unknown) {
            scenario_.report(character,
                             fmt::format("'{0}' stands for nothing; add a line such as: key {0} Coin", character.text),
                             diagnostics_);
        }
        cells_.set(x, y, entry->second.tile);
        if (entry->second.object) {
            sim::Placement& placement = level_.placements.emplace_back(*entry->second.object);
            placement.key = sim::placement_key(level_name, fmt::format("{},{}", x, y));
            placement.position = corner(x, y + 1) + sim::Vec2{corner(1, 0).x / 2, {}};
        }
    }

    const Scenario& scenario_;
    sim::Game& game_;
    content::Diagnostics& diagnostics_;
    sim::Level level_;
    content::LayerGrid cells_;
    std::map<std::string, Meaning> legend_;
};

/// The reverse of LevelBuilder.
class MapWriter {
public:
    MapWriter(const sim::Game& game, const sim::Level& level) : game_(game), level_(level) {
        for (const auto& [character, name] : usual_keys) {
            characters_.emplace(name, character);
        }
        for (const sim::Placement& placement : level.placements) {
            objects_[{static_cast<std::int32_t>(placement.position.x.floor() / level.tile_width),
                      static_cast<std::int32_t>(placement.position.y.floor() / level.tile_height - 1)}] = &placement;
        }
        for (const sim::TileChunk& chunk : level.chunks) {
            chunks_[{chunk.x, chunk.y}] = &chunk;
        }
    }

    /// Empty for a level that is too large to have come from a scenario.
    std::string lines() {
        const std::int64_t columns = level_.bounds.max.x.floor() / level_.tile_width;
        const std::int64_t rows = level_.bounds.max.y.floor() / level_.tile_height;
        if (columns < 1 || rows < 1 || columns > std::int64_t{max_scenario_bytes} / rows) {
            return {};
        }
        std::string map = "map\n";
        for (std::int32_t y = 0; y < rows; ++y) {
            map += "    ";
            for (std::int32_t x = 0; x < columns; ++x) {
                map += character_at(x, y);
            }
            map += '\n';
        }
        return keys_ + map + "end\n";
    }

private:
    using Square = std::pair<std::int32_t, std::int32_t>;

    std::string character_at(std::int32_t x, std::int32_t y) {
        constexpr std::int32_t side = sim::TileChunk::side;
        if (const auto object = objects_.find({x, y}); object != objects_.end()) {
            return character_for(meaning_of(*object->second));
        }
        const auto chunk = chunks_.find({x / side, y / side});
        const std::int32_t cell = y % side * side + x % side;
        const sim::Tile& tile =
            game_.tiles[chunk == chunks_.end() ? 0 : chunk->second->tiles[static_cast<std::size_t>(cell)]];
        if (!tile.columns.empty()) {
            return tile.columns.front().top > tile.columns.back().top ? "/" : "\\";
        }
        return character_for(game_.tile_kinds[tile.kind].name);
    }

    std::string meaning_of(const sim::Placement& placement) const {
        const sim::ObjectType& type = game_.types[placement.type];
        std::string text = type.name;
        const std::vector<sim::Cell> cells = sim::cells_as_placed(game_, placement);
        for (const sim::Placement::Setting& setting : placement.settings) {
            const sim::Variable& variable = sim::variable_at(type.variables, setting.cell);
            if (variable.cell == setting.cell && can_be_set(game_, variable)) {
                text += fmt::format(" {}={}", variable.name, content::value_text({game_, variable}, cells));
            }
        }
        return text;
    }

    const std::string& character_for(const std::string& meaning) {
        const auto [entry, is_new] = characters_.try_emplace(meaning);
        if (is_new) {
            // Without the letters of 'end', which a row must not spell, and the ladder's.
            constexpr std::string_view plain = "ABCDEFGIJKLMNOPQRSTUVWXYZabcfghijklmopqrstuvwxyz0123456789";
            constexpr std::int32_t first_ideograph = 0x4e00;
            if (key_count_ < plain.size()) {
                entry->second = plain[key_count_];
            } else {
                content::append_character(entry->second, first_ideograph + static_cast<std::int32_t>(key_count_));
            }
            ++key_count_;
            keys_ += fmt::format("key {} {}\n", entry->second, content::printable(meaning));
        }
        return entry->second;
    }

    const sim::Game& game_;
    const sim::Level& level_;
    std::map<Square, const sim::Placement*> objects_;
    std::map<Square, const sim::TileChunk*> chunks_;
    std::map<std::string, std::string> characters_; ///< By meaning.
    std::size_t key_count_ = 0;
    std::string keys_;
};

/// The picture that level `model` shows for a tile of the same shape, or else for the tile's kind.
std::uint32_t picture_for(const sim::Game& game, std::uint16_t model, const content::LevelArt& art,
                          const sim::Tile& tile) {
    constexpr std::int32_t side = sim::TileChunk::side;
    for (const sim::TileChunk& chunk : game.levels[model].chunks) {
        for (std::int32_t cell = 0; !tile.columns.empty() && cell < side * side; ++cell) {
            if (game.tiles[chunk.tiles[static_cast<std::size_t>(cell)]].columns == tile.columns) {
                return art.layers[art.kind_layer].cells.at(chunk.x * side + cell % side, chunk.y * side + cell / side);
            }
        }
    }
    return art.kind_tiles[tile.kind];
}

/// Borrows the tiles of level `model_level`, so that the replay of a failure can be watched.
content::LevelArt art_of(const sim::Game& game, const content::LayerGrid& cells, std::uint16_t model_level,
                         const content::LevelArt& model) {
    const sim::Level& level = game.levels.back();
    content::LayerArt layer{.cell_width = level.tile_width, .cell_height = level.tile_height};
    if (!model.kind_tiles.empty()) {
        cells.for_each([&](std::int32_t x, std::int32_t y, std::uint32_t tile) {
            layer.cells.set(x, y, picture_for(game, model_level, model, game.tiles[tile]));
        });
        layer.physics_tiles = model.layers[model.kind_layer].physics_tiles;
    }
    return {.name = level.name,
            .bounds = {0, 0, static_cast<std::int32_t>(level.bounds.max.x.floor()),
                       static_cast<std::int32_t>(level.bounds.max.y.floor())},
            .tileset = model.tileset,
            .background = model.background,
            .layers = {std::move(layer)},
            .layers_below_objects = 1,
            .kind_tiles = model.kind_tiles};
}

} // namespace

void add_text_map(const Scenario& scenario, content::LoadedGame& game, content::Diagnostics& diagnostics) {
    sim::Game& logic = game.logic;
    LevelBuilder builder(scenario, logic, logic.levels[game.first_level], diagnostics);
    logic.levels.push_back(builder.build());
    if (game.art) {
        auto art = std::make_shared<content::Art>(*game.art);
        art->levels.push_back(art_of(logic, builder.cells(), game.first_level, art->levels[game.first_level]));
        game.art = std::move(art);
    }
    if (game.sounds) {
        auto sounds = std::make_shared<content::Sounds>(*game.sounds);
        sounds->music.emplace_back();
        game.sounds = std::move(sounds);
    }
    game.first_level = static_cast<std::uint16_t>(logic.levels.size() - 1);
    if (const Result<void> checked = diagnostics.has_errors() ? Result<void>() : sim::prepare(logic); !checked) {
        diagnostics.error({scenario.source.path()}, checked.error().message);
    }
}

std::string text_map_lines(const content::LoadedGame& game) {
    const sim::Level& level = game.logic.levels[game.first_level];
    return level.name == level_name ? MapWriter(game.logic, level).lines() : "";
}

} // namespace tactus::cli
