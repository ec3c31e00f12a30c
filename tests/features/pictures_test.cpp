#include "content/game/generated_art.h"
#include "content/import/map/read_map.h"
#include "content/pack/pack.h"
#include "tests/features/played_game.h"

#include <fmt/format.h>

#include <map>
#include <set>

namespace tactus::test {
namespace {

namespace map = content::map;
using testing::ElementsAre;

/// The tiles of a layer of the first level, as its pack gives them. A cell shows its top tile's place in its image,
/// in hexadecimal, or from G if it is flipped.
std::vector<std::string> picture_of(const PlayedGame& game, std::string_view name) {
    const content::LoadedGame packed = content::decode_pack(content::encode_pack(*game.loaded).value()).value();
    content::GeneratedArt art(*packed.art, packed.logic, game.world, 0);
    art.set_changes(game.world.tiles);
    const auto& layers = art.level().layers;
    const auto layer =
        static_cast<std::size_t>(std::ranges::find(layers, name, &content::LayerArt::name) - layers.begin());
    std::vector<std::string> rows;
    for (int y = 0; layer < layers.size() && y < art.cells_of(layer).height; ++y) {
        rows.emplace_back();
        for (int x = 0; x < art.cells_of(layer).width; ++x) {
            std::vector<content::ChosenTile> tiles;
            art.read(layer, x, y, tiles);
            const auto top = std::ranges::max_element(tiles, std::less_equal(), &content::ChosenTile::rank);
            if (top == tiles.end()) {
                rows.back() += '.';
            } else {
                const char* digits = top->tile > map::tile_id_mask ? "GHIJKLMNOPQRSTUV" : "0123456789abcdef";
                rows.back() += digits[art.tileset().find(top->tile)->source.x / 4];
            }
        }
    }
    return rows;
}

/// 16 tiles, whose numbers have a bit for each corner that is rock: 1 top right, 2 bottom right, 4 bottom left, 8 top
/// left.
std::string corner_set(const std::string& colors, int rock, int other) {
    std::string tiles;
    for (int id = 0; id < 16; ++id) {
        const auto corner = [&](int bit) { return (id & bit) != 0 ? rock : other; };
        tiles += fmt::format("<wangtile tileid='{}' wangid='0,{},0,{},0,{},0,{}'/>", id, corner(1), corner(2),
                             corner(4), corner(8));
    }
    return "<wangsets><wangset name='cave' type='corner'>" + colors + tiles + "</wangset></wangsets>";
}

std::string wide_map(const std::string& tileset, const std::string& layers, int first_id = 1) {
    return fmt::format("<map orientation='orthogonal' width='4' height='4' tilewidth='4' tileheight='4'>"
                       "<tileset firstgid='{}' name='set' tilewidth='4' tileheight='4' tilecount='16' columns='16'>"
                       "<image source='wide.bmp' width='64' height='4'/>{}</tileset>{}</map>",
                       first_id, tileset, layers);
}

struct Painted : PlayedGame {
    Painted(const std::string& map, const std::string& code) {
        write("levels/wide.bmp", bmp(64, 4));
        write("levels/one.tmx", map);
        script("match { on generate \"one\" { " + code + " } }");
    }
};

const std::string floor_and_rock = "<wangcolor name='Floor'/><wangcolor name='Solid'/>";
constexpr const char* block = "resize_level(7, 5); fill_cells(1, 1, 3, 3, solid); set_cell(5, 2, solid)";

TEST(Terrain, ABlockGetsItsEdgesInsideItAndALoneCellIsStillSeen) {
    Painted game(wide_map(corner_set(floor_and_rock, 2, 1), layer("ground", {})), block);
    game.start();
    EXPECT_THAT(picture_of(game, "ground"), ElementsAre("0000000", "0264000", "03fc0f0", "0198000", "0000000"));

    game.world.tiles.push_back({.y = 1, .x = 3}); // A script digs out a corner.
    EXPECT_THAT(picture_of(game, "ground"), ElementsAre("0000000", "0240000", "03e40f0", "0198000", "0000000"));
}

TEST(Terrain, WhereOnlyFullTilesHaveTheKindTheBorderLiesOutside) {
    const std::string water = tile(16, property("physics", "water"));
    Painted game(wide_map(water + corner_set("<wangcolor name='Lake'/>", 1, 0), layer("ground", {})),
                 "resize_level(5, 3); set_cell(1, 1, water)");
    game.start();
    EXPECT_THAT(picture_of(game, "ground"), ElementsAre("264..", "3fc..", "198.."));
}

TEST(Terrain, FlipsThatTheTilesetAllowsMakeUpForMissingTiles) {
    const std::string set =
        "<transformations hflip='1' vflip='0' rotate='1' preferuntransformed='1'/><wangsets><wangset>"
        "<wangcolor name='solid'/><wangtile tileid='2' wangid='0,0,0,1,0,0,0,0'/>"
        "<wangtile tileid='6' wangid='0,0,0,1,0,1,0,0'/><wangtile tileid='15' wangid='0,1,0,1,0,1,0,1'/>"
        "<wangtile tileid='14' wangid='0,1,0,1,0,1,0,1'/></wangset></wangsets><tile id='14' probability='0'/>";
    Painted game(wide_map(set, layer("ground", {})), block);
    game.start();
    EXPECT_THAT(picture_of(game, "ground"), ElementsAre(".......", ".26I...", ".MfM.f.", ".IMI...", "......."));
    constexpr std::uint64_t top_and_top_right = 0x0201;
    EXPECT_EQ(content::flipped_colors(top_and_top_right, map::flip_x_bit), 0x0200'0000'0000'0001U);
    EXPECT_EQ(content::flipped_colors(top_and_top_right, map::flip_diagonal_bit | map::flip_x_bit), 0x0201'0000U);
}

TEST(Terrain, TheFormsOfBeforeTiled15GiveTheSame) {
    std::string types = "<terraintypes><terrain name='Floor'/><terrain name='Solid'/></terraintypes>";
    std::string wang = "<wangsets><wangset><wangcornercolor name='Floor'/><wangcornercolor name='Solid'/>";
    for (int id = 0; id < 16; ++id) {
        types += fmt::format("<tile id='{}' terrain='{},{},{},{}'/>", id, id >> 3, id & 1, id >> 2 & 1, id >> 1 & 1);
        wang += fmt::format("<wangtile tileid='{}' wangid='0x{}0{}0{}0{}0'/>", id, 1 + (id >> 3), 1 + (id >> 2 & 1),
                            1 + (id >> 1 & 1), 1 + (id & 1));
    }
    for (const std::string& set : {types, wang + "</wangset></wangsets>"}) {
        Painted game(wide_map(set, layer("ground", {})), block);
        game.start();
        EXPECT_THAT(picture_of(game, "ground"), ElementsAre("0000000", "0264000", "03fc0f0", "0198000", "0000000"));
    }
}

TEST(Terrain, ARoomKeepsItsOwnTilesAndLayersAndJoinsTheRockAroundIt) {
    std::string set = corner_set(floor_and_rock, 2, 1);
    for (int gid = 2; gid <= 16; ++gid) {
        set += tile(gid, property("physics", "solid"));
    }
    Painted game(wide_map(set, layer("ground", {})),
                 "resize_level(7, 4); stamp(\"room\", 1, 0); fill_cells(5, 1, 2, 2, solid)");
    game.write("levels/room.tmx",
               wide_map(set,
                        layer("ground", {"21,21,21,21", "21,21,23,25", "21,21,22,29", "21,21,21,0"}) +
                            layer("moss", {"0,24,0,0"}, "", property("physics", "empty")),
                        21));
    game.start();
    EXPECT_THAT(picture_of(game, "ground"), ElementsAre("0000000", "0002666", "0001999", "0000.00"));
    EXPECT_THAT(picture_of(game, "moss"), ElementsAre("..3....", ".......", ".......", "......."));
}

TEST(Terrain, WithoutASetEachKindGetsWhatTheMapMostOftenHasOnIt) {
    const std::string kinds = tile(2, property("physics", "solid")) + tile(4, property("physics", "water"));
    Painted game(wide_map(kinds, layer("floor", {"1111", "1111", "1111", "1115"}) + layer("walls", {"2200", "0006"})),
                 "resize_level(3, 1); set_cell(1, 0, solid); set_cell(2, 0, water)");
    game.start();
    EXPECT_THAT(picture_of(game, "floor"), ElementsAre("000"));
    EXPECT_THAT(picture_of(game, "walls"), ElementsAre(".13"));

    game.write("levels/one.tmx", wide_map(kinds, layer("floor", {}, "", property("terrain", "cave"))));
    EXPECT_THAT(game.errors(), say("no terrain set 'cave'"));
}

std::string ldtk_level(std::string_view name, std::string_view cells, std::string_view optional_rules) {
    return fmt::format(R"({{"identifier": "{0}", "iid": "{0}", "pxWid": 8, "pxHei": 8, "layerInstances": [
        {{"__identifier": "Walls", "__type": "IntGrid", "layerDefUid": 1, "__gridSize": 4, "__cWid": 2, "__cHei": 2,
          "__tilesetDefUid": 2, "seed": 5, "optionalRules": [{2}], "intGridCsv": [{1}], "autoLayerTiles": []}}]}})",
                       name, cells, optional_rules);
}

TEST(Rules, TheyRunOverFilledCellsAndRoomsOwnValuesAndFollowLaterChanges) {
    const std::string project = R"({"jsonVersion": "1.5.3", "defaultGridSize": 4, "worlds": [], "defs": {
      "tilesets": [{"uid": 2, "identifier": "Set", "relPath": "wide.bmp", "pxWid": 64, "pxHei": 4, "tileGridSize": 4}],
      "layers": [{"uid": 1, "identifier": "Walls", "gridSize": 4,
        "intGridValues": [{"value": 1, "identifier": "dirt", "groupUid": 1}, {"value": 2, "identifier": "stone", "groupUid": 1}],
        "autoRuleGroups": [
          {"uid": 7, "isOptional": true, "rules": [{"uid": 10, "size": 1, "pattern": [1], "tileRectsIds": [[9]], "breakOnMatch": true}]},
          {"uid": 8, "isOptional": true, "rules": [{"uid": 11, "size": 1, "pattern": [2], "tileIds": [5], "breakOnMatch": true}]},
          {"uid": 9, "rules": [
            {"uid": 12, "size": 3, "pattern": [0, 0, 0, -1000001, 2000, 0, 0, 0, 0], "flipX": true, "tileRectsIds": [[2]],
             "outOfBoundsValue": null, "breakOnMatch": true},
            {"uid": 13, "size": 1, "pattern": [1000001], "tileRectsIds": [[1]], "breakOnMatch": true}]}]}]},
      "levels": [)" + ldtk_level("one", "0,0,0,0", "8") +
                                "," + ldtk_level("room", "2,1,0,2", "") + "]}";
    Painted game("", "resize_level(7, 2); fill_cells(0, 0, 4, 1, solid); stamp(\"room\", 4, 0)");
    std::filesystem::remove(game.path() / "levels/one.tmx");
    game.write("levels/all.ldtk", project);
    game.manifest("physics = [{ layer = 'Walls', kind = 'solid' }]");
    game.start();
    EXPECT_THAT(picture_of(game, "Walls"), ElementsAre("11115I.", ".....5."));
    game.world.tiles = {{.x = 1}, {.x = 4}};
    EXPECT_THAT(picture_of(game, "Walls"), ElementsAre("I.2I.2.", ".....5."));
}

using TileSpots = std::set<std::array<std::int64_t, 4>>; ///< Tile, x, y and alpha.

TileSpots tiles_by_rules(const map::Level& level, const map::Layer& grid, const content::AutoLayer& layer) {
    const int side = grid.cell_width;
    const content::ValueReader value_at = [&](int x, int y) {
        const bool is_inside = x >= 0 && y >= 0 && x * side < level.bounds.width && y * side < level.bounds.height;
        return is_inside ? static_cast<int>(grid.cells.at(x, y)) : -1;
    };
    TileSpots spots;
    for (int y = 0; y * side < level.bounds.height; ++y) {
        for (int x = 0; x * side < level.bounds.width; ++x) {
            std::vector<content::ChosenTile> tiles;
            apply_rules(layer, grid.value_groups, x, y, value_at, tiles);
            for (const content::ChosenTile& it : tiles) {
                spots.insert({it.tile, x * side + it.x, y * side + it.y, it.alpha});
            }
        }
    }
    return spots;
}

/// Noise is our own, so the rules are run with none of those that have it, and with each alone, everywhere. Returns
/// how many tiles LDtk saved.
std::size_t compare_with_saved(const map::Level& level, const map::RuleLayer& rules) {
    std::vector<content::AutoRule> all;
    std::vector<int> noisy = {-1};
    for (const auto& group : rules.groups) {
        for (const content::AutoRule& rule : *group) {
            if (all.emplace_back(rule).noise_scale.raw != 0) {
                noisy.push_back(rule.uid);
            }
        }
    }
    const map::Layer& grid = *std::ranges::find(level.layers, rules.source, &map::Layer::name);
    std::map<TileSpots::value_type, std::size_t> runs; // That gave each.
    for (const int uid : noisy) {
        content::AutoLayer layer{.seed = rules.seed};
        for (const content::AutoRule& rule : all) {
            if (rule.noise_scale.raw == 0 || rule.uid == uid) {
                layer.rules.emplace_back(rule).noise_scale = {};
            }
        }
        for (const auto& spot : tiles_by_rules(level, grid, layer)) {
            ++runs[spot];
        }
    }
    TileSpots saved;
    const map::Layer& drawn = rules.is_listed ? level.layers[rules.position] : rules.look;
    drawn.cells.for_each([&](std::int64_t x, std::int64_t y, std::uint32_t it) {
        saved.insert({it, x * grid.cell_width, y * grid.cell_width, 255});
    });
    for (const map::LooseTile& it : drawn.loose_tiles) {
        saved.insert({it.tile, it.x, it.y, it.alpha});
    }
    const auto is_missing = [&](const auto& spot) { return !runs.contains(spot); };
    const auto is_extra = [&](const auto& run) { return run.second == noisy.size() && !saved.contains(run.first); };
    EXPECT_EQ(std::ranges::count_if(saved, is_missing), 0) << level.name << " " << drawn.name;
    EXPECT_EQ(std::ranges::count_if(runs, is_extra), 0) << level.name << " " << drawn.name;
    return saved.size();
}

TEST(Rules, TheyGiveTheTilesThatLdtkSavedInItsOwnSamples) {
    const std::filesystem::path corpus = source_dir().parent_path() / "shared/corpus/ldtk";
    if (!exists(corpus)) {
        GTEST_SKIP() << "there is no corpus beside the checkout";
    }
    std::size_t checked = 0;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(corpus)) {
        SCOPED_TRACE(entry.path());
        content::Diagnostics ignored;
        const auto read = entry.path().extension() == ".ldtk" ? content::read_map(entry.path(), ignored) : std::nullopt;
        for (const map::Level& level : read ? std::span(read->levels) : std::span<const map::Level>()) {
            for (const map::RuleLayer& rules : level.rule_layers) {
                checked += compare_with_saved(level, rules);
            }
        }
    }
    EXPECT_GT(checked, 5000U);
    RecordProperty("tiles", std::to_string(checked));
}

} // namespace
} // namespace tactus::test
