#include "content/load/manifest/settings.h"

#include "content/load/manifest/carried.h"
#include "content/load/toml_values.h"
#include "sim/game/rules.h"

#include <fmt/format.h>

#include <algorithm>

namespace tactus::content {
namespace {

constexpr std::size_t max_collision_layers = 32;
constexpr std::size_t max_tile_kinds = 1024;

std::uint32_t read_layers(const TomlValue& value, sim::Game& game) {
    std::uint32_t bits = 0;
    for (const TomlValue& item : value.one_or_more()) {
        const std::optional<std::string> name = item.string();
        if (!name || !check_identifier(item, *name, "collision layer")) {
            continue;
        }
        const auto index = static_cast<std::size_t>(std::ranges::find(game.layers, *name) - game.layers.begin());
        if (index == max_collision_layers) {
            item.error(fmt::format("a game can have at most {} collision layers", max_collision_layers));
            continue;
        }
        if (index == game.layers.size()) {
            game.layers.push_back(*name);
        }
        bits |= 1U << index;
    }
    return bits;
}

void read_tile_kind(const TomlValue& table, sim::TileKind& kind, sim::Game& game) {
    assign(kind.blocking, table["blocking"].choice({"none", "solid", "one_way"}));
    if (table["layers"]) {
        kind.layers = read_layers(table["layers"], game);
    }
    assign(kind.ladder, table["ladder"].boolean());
    assign(kind.back_wall, table["back_wall"].boolean());
    assign(kind.water, table["water"].boolean());
    assign(kind.hazard, table["hazard"].boolean());
    assign(kind.friction, read_number(table["friction"], 0, 1000));
    assign(kind.conveyor, read_number(table["conveyor"], -sim::limits::speed.floor(), sim::limits::speed.floor()));
    assign(kind.bounce, read_number(table["bounce"], 0, 16));
    assign(kind.height, read_number(table["height"], 0, sim::limits::reach.floor()));
    if (table["height"] && sim::rules_1::has_only_flat_ground(game)) {
        table["height"].error("a tile's height needs rules 2; remove 'rules = 1'");
    }
    for (const auto& [name, value] : table["properties"].entries()) {
        const sim::TileKind::Property property{sim::intern(game, name),
                                               value.is_boolean() ? sim::Fixed::from_int(*value.boolean() ? 1 : 0)
                                                                  : value.fixed().value_or(sim::Fixed{})};
        std::erase_if(kind.properties, [&](const sim::TileKind::Property& old) { return old.name == property.name; });
        kind.properties.push_back(property);
    }
}

std::string read_scalar(const TomlValue& value) {
    if (value.is_integer()) {
        return std::to_string(*value.integer());
    }
    if (value.is_boolean()) {
        return *value.boolean() ? "true" : "false";
    }
    return value.string().value_or("");
}

std::optional<PhysicsRule> read_physics_rule(const TomlValue& table, const sim::Game& game) {
    PhysicsRule rule{.layer = table["layer"].string().value_or(""),
                     .class_name = table["class"].string().value_or(""),
                     .value = read_scalar(table["value"]),
                     .property = table["property"].string().value_or(""),
                     .uses_shapes = table["shapes"].boolean().value_or(true),
                     .where = table.where()};
    if (const std::optional<std::size_t> level = read_name(table["level"], names_of(game.levels), "level")) {
        rule.level = game.levels[*level].name;
    }
    if (const TomlValue equals = table["equals"]) {
        rule.equals = read_scalar(equals);
        table["property"].required();
    }
    const TomlValue kind = rule.property.empty() || rule.equals ? table["kind"].required() : table["kind"];
    if (const std::optional<std::size_t> index = read_name(kind, names_of(game.tile_kinds), "tile kind")) {
        rule.kind = static_cast<std::uint16_t>(*index);
    } else if (kind || rule.property.empty()) {
        return std::nullopt;
    }
    if (rule.layer.empty() && rule.class_name.empty() && rule.value.empty() && rule.property.empty()) {
        table.error("this rule would match everything; give it a 'layer', 'value', 'property' or 'class'");
        return std::nullopt;
    }
    return rule;
}

} // namespace

void read_settings(const TomlValue& root, LoadedGame& game) {
    constexpr std::size_t max_name_bytes = 100;
    sim::Game& logic = game.logic;
    const std::optional<std::string> name = root["name"].required().string();
    if (name && (name->empty() || name->size() > max_name_bytes || printable(*name) != *name)) {
        root["name"].error(fmt::format("the name must be one line of 1 to {} bytes", max_name_bytes));
    }
    logic.name = name.value_or("");

    const std::int64_t rules = root["rules"].integer(1).value_or(sim::current_rules);
    if (rules > sim::current_rules) {
        root["rules"].error(fmt::format("the game needs rules {}, but this Tactus has only up to {}; update Tactus",
                                        rules, sim::current_rules));
    }
    logic.rules = static_cast<std::uint32_t>(std::min<std::int64_t>(rules, sim::current_rules));
    assign(logic.tick_rate, root["tick_rate"].integer(1, 1000));
    assign(logic.max_players, root["players"].integer(1, sim::limits::players));
    assign(logic.max_objects, root["max_objects"].integer(1, sim::limits::objects));
    assign(logic.object_budget, root["budgets"]["object"].integer(1, sim::limits::object_budget));
    assign(logic.tick_budget, root["budgets"]["tick"].integer(1, sim::limits::tick_budget));
    assign(logic.generation_budget, root["budgets"]["generation"].integer(1, sim::limits::generation_budget));

    Settings& settings = game.settings;
    const TomlValue network = root["network"];
    assign(settings.feed, network["feed"].choice({"state", "inputs"}));
    settings.snapshot_rate = (logic.tick_rate + 1) / 2;
    assign(settings.snapshot_rate, network["snapshot_rate"].integer(1, logic.tick_rate));
    if (const TomlValue delay = network["input_delay"]; delay.is_string()) {
        (void)delay.choice({"auto"});
    } else {
        assign(settings.input_delay, delay.integer(0, Settings::max_input_delay));
    }
    assign(settings.max_lag_ms, network["max_lag_ms"].integer(0, sim::limits::lag_milliseconds));
    assign(settings.share_pack, network["share_pack"].boolean());
    assign(settings.bots_replace_leavers, network["bots_replace_leavers"].boolean());
    assign(settings.fill_with_bots, network["fill_with_bots"].integer(0, logic.max_players));
    assign(settings.auto_save, root["save"]["auto"].boolean());
    for (const auto& [old_name, value] : root["save"]["renamed"].entries()) {
        settings.renamed.push_back({old_name, value.string().value_or("")});
    }
    read_carried_settings(root["save"], settings);
    if (read_vector(root["view"]["size"], 1, Settings::max_view_side)) {
        assign(settings.view_width, root["view"]["size"].items()[0].integer());
        assign(settings.view_height, root["view"]["size"].items()[1].integer());
    }
}

void check_bot_settings(const TomlValue& root, const LoadedGame& game) {
    const bool fills = game.settings.fill_with_bots > 0;
    if ((fills || game.settings.bots_replace_leavers) && game.logic.bot_type == sim::no_index) {
        const TomlValue value = root["network"][fills ? "fill_with_bots" : "bots_replace_leavers"];
        value.error(fmt::format("'{}' needs a bot, but no script declares one", value.name()));
    }
}

void read_tile_kinds(const TomlValue& root, sim::Game& game) {
    game.layers = {"default"};
    game.tile_kinds = {
        {.name = "empty"},
        {.name = "solid", .blocking = sim::Blocking::solid},
        {.name = "one_way", .blocking = sim::Blocking::one_way},
        {.name = "ladder", .ladder = true},
        {.name = "back_wall", .back_wall = true},
        {.name = "water", .water = true},
        {.name = "hazard", .hazard = true},
    };
    for (const auto& [name, table] : root["tiles"].entries()) {
        const auto index = static_cast<std::size_t>(std::ranges::find(game.tile_kinds, name, &sim::TileKind::name) -
                                                    game.tile_kinds.begin());
        if (index == 0 || index == max_tile_kinds) {
            table.error(index == 0 ? "the tile kind 'empty' cannot be changed"
                                   : fmt::format("a game can have at most {} tile kinds", max_tile_kinds));
            continue;
        }
        check_identifier(table, name, "tile kind");
        const std::size_t like = read_name(table["like"], names_of(game.tile_kinds), "earlier tile kind")
                                     .value_or(index < game.tile_kinds.size() ? index : 0);
        sim::TileKind kind = game.tile_kinds[like];
        kind.name = name;
        read_tile_kind(table, kind, game);
        game.tile_kinds.resize(std::max(game.tile_kinds.size(), index + 1));
        game.tile_kinds[index] = std::move(kind);
    }
    for (std::size_t kind = 0; kind < game.tile_kinds.size(); ++kind) {
        game.tiles.push_back({.kind = static_cast<std::uint16_t>(kind)});
    }
}

MapRules read_map_rules(const TomlValue& root, const sim::Game& game, bool scripts_compiled) {
    MapRules rules{.scripts_compiled = scripts_compiled};
    for (const TomlValue& table : root["physics"].one_or_more()) {
        if (std::optional<PhysicsRule> rule = read_physics_rule(table, game)) {
            rules.physics.push_back(std::move(*rule));
        }
    }
    for (const auto& [class_name, value] : root["objects"].entries()) {
        ClassRule& rule = rules.classes.emplace_back(ClassRule{class_name});
        if ((value.is_boolean() && !*value.boolean()) || !scripts_compiled) {
            continue;
        }
        if (const std::optional<std::size_t> type = read_name(value, placeable_types(game), "object type")) {
            rule.type = static_cast<std::uint16_t>(*type);
        }
    }
    return rules;
}

} // namespace tactus::content
