#include "content/load/manifest/read_presentation.h"

#include "content/load/toml_values.h"

#include <fmt/format.h>

#include <algorithm>

namespace tactus::content {
namespace {

constexpr std::int64_t max_pixels = 16384;
constexpr std::int64_t max_ticks = 36000;

EffectDef::Range read_range(const TomlValue& value, EffectDef::Range range, std::int64_t min, std::int64_t max) {
    const auto [first, second] = read_pair(value);
    assign(range.min, read_number(first, min, max));
    assign(range.max, read_number(second, min, max));
    return {std::min(range.min, range.max), std::max(range.min, range.max)};
}

bool has_heights(const sim::Game& game) {
    return std::ranges::any_of(
        game.types, [](const sim::ObjectType& type) { return type.body.height.stance != sim::Stance::none; });
}

void read_zoom(const TomlValue& value, CameraDef& camera) {
    constexpr std::int64_t factor = CameraDef::max_zoom_factor;
    const sim::Fixed least = sim::Fixed::from_int(1) / factor;
    const auto [first, second] = read_pair(value);
    const sim::Fixed one_end = first.fixed().value_or(camera.min_zoom);
    const sim::Fixed other_end = second.fixed().value_or(camera.max_zoom);
    camera.min_zoom = std::min(one_end, other_end);
    camera.max_zoom = std::max(one_end, other_end);
    if (camera.min_zoom < least || camera.max_zoom > sim::Fixed::from_int(factor)) {
        value.error(fmt::format("'{}' must be from {} to {}", value.name(), to_string(least), factor));
    }
}

std::int32_t read_layer(const TomlValue& value) {
    return static_cast<std::int32_t>(value.integer(-1000, 1000).value_or(0));
}

ShadowDef read_shadow(const TomlValue& value) {
    if (value.is_boolean()) {
        return {.is_shown = *value.boolean()};
    }
    return {.size = read_vector(value, 1, max_pixels).value_or(sim::Vec2{})};
}

class PresentationReader {
public:
    PresentationReader(const sim::Game& game, bool scripts_compiled, const GameFolder& folder, ArtBuilder& art)
        : game_(game), folder_(folder), art_(art), scripts_compiled_(scripts_compiled) {}

    std::optional<std::uint16_t> type(const TomlValue& value) const {
        const std::optional<std::string> name = value.string();
        return name ? find_type(value, *name, game_, scripts_compiled_) : std::nullopt;
    }

    CameraDef camera(const TomlValue& table) const {
        CameraDef camera;
        assign(camera.follow, type(table["follow"]));
        assign(camera.offset, read_vector(table["offset"], -max_pixels, max_pixels));
        assign(camera.dead_zone, read_vector(table["dead_zone"], 0, max_pixels));
        assign(camera.look_ahead, read_number(table["look_ahead"], -max_pixels, max_pixels));
        assign(camera.smoothing, read_number(table["smoothing"], 0, max_ticks));
        assign(camera.stays_in_level, table["stays_in_level"].boolean());
        assign(camera.shake_scale, read_number(table["shake_scale"], 0, 100));
        assign(camera.shake_ticks, table["shake_ticks"].integer(1, max_ticks));
        read_group(table, camera);
        assign(camera.margin, read_vector(table["margin"], 0, max_pixels));
        read_zoom(table["zoom"], camera);
        assign(camera.region, type(table["region"]));
        assign(camera.follow_z, read_number(table["follow_z"], 0, 1));
        assign(camera.transition, table["transition"].choice({"slide", "fade", "cut"}));
        assign(camera.transition_ticks, table["transition_ticks"].integer(1, max_ticks));
        return camera;
    }

    /// For each type: what a table gives under its name, or else what its parent has.
    template <typename Value>
    std::vector<Value> by_type(const TomlValue& table, Value (*read)(const TomlValue&)) const {
        std::map<std::size_t, Value> given;
        for (const auto& [name, entry] : table.entries()) {
            const Value value = read(entry);
            if (const std::optional<std::uint16_t> index = find_type(entry, name, game_, scripts_compiled_)) {
                given[*index] = value;
            }
        }
        std::vector<Value> values;
        for (const sim::ObjectType& object : game_.types) {
            const auto own = given.find(values.size());
            const Value inherited = object.parent < values.size() ? values[object.parent] : Value{};
            values.push_back(own == given.end() ? inherited : own->second);
        }
        return values;
    }

    EffectDef effect(const std::string& name, const TomlValue& table) {
        EffectDef effect{.name = name};
        assign(effect.count, table["count"].integer(1, EffectDef::max_count));
        effect.life = read_range(table["life"], effect.life, 1, max_ticks);
        effect.speed = read_range(table["speed"], effect.speed, 0, max_pixels);
        effect.angle = read_range(table["angle"], effect.angle, -720, 720);
        effect.spin = read_range(table["spin"], effect.spin, -360, 360);
        assign(effect.spread, read_vector(table["spread"], 0, max_pixels));
        assign(effect.gravity, read_vector(table["gravity"], -max_pixels, max_pixels));
        assign(effect.drag, read_number(table["drag"], 0, 1));
        effect.sprite = sprite(table["action"] ? table["sheet"].required() : table["sheet"], table["action"]);
        const auto [start_size, end_size] = read_pair(table["size"]);
        assign(effect.start_size, read_number(start_size, 0, max_pixels));
        assign(effect.end_size, read_number(end_size, 0, max_pixels));
        const auto [start_color, end_color] = read_pair(table["color"]);
        assign(effect.start_color, read_color(start_color));
        assign(effect.end_color, read_color(end_color));
        assign(effect.glows, table["glows"].boolean());
        return effect;
    }

private:
    void read_group(const TomlValue& table, CameraDef& camera) const {
        const TomlValue group = table["group"];
        const std::optional<std::string> name = group.string();
        if (!name) {
            return;
        }
        if (table["follow"]) {
            group.error("a camera can have 'follow' or 'group', but not both");
        }
        if (*name == "local_players" || *name == "avatars") {
            camera.group = *name == "avatars" ? CameraDef::Group::avatars : CameraDef::Group::local_players;
        } else if (!name->empty() && name->front() >= 'a' && name->front() <= 'z' &&
                   !find_name(names_of(game_.types), *name)) {
            group.error(fmt::format("'{}' is '{}'; expected 'local_players', 'avatars' or an object type", group.name(),
                                    *name));
        } else {
            camera.group = CameraDef::Group::type;
            assign(camera.follow, type(group));
        }
    }

    SpriteRef sprite(const TomlValue& sheet, const TomlValue& action) {
        SpriteRef sprite;
        if (const std::optional<std::string> path = sheet.string()) {
            assign(sprite.sheet, art_.add_sheet(folder_, *path, sheet.where(), game_.tick_rate));
        }
        if (sprite.sheet != sim::no_index) {
            assign(sprite.action, read_name(action, names_of(art_.action_names(sprite.sheet)), "action"));
        }
        return sprite;
    }

    const sim::Game& game_;
    const GameFolder& folder_;
    ArtBuilder& art_;
    bool scripts_compiled_;
};

} // namespace

std::vector<std::string> read_effect_names(const TomlValue& root) {
    std::vector<std::string> names;
    for (const auto& [name, table] : root["effects"].entries()) {
        names.push_back(name);
    }
    return names;
}

void read_presentation(const TomlValue& root, const sim::Game& game, bool scripts_compiled, const GameFolder& folder,
                       ArtBuilder& art) {
    PresentationReader read(game, scripts_compiled, folder, art);
    Presentation& presentation = art.art().presentation;
    assign(presentation.background, read_color(root["view"]["background"]));
    presentation.camera = read.camera(root["camera"]);
    presentation.draw_order = {root["draw"]["order"].choice({"layer", "y"}).value_or(has_heights(game) ? 1 : 0) == 1,
                               read.by_type(root["draw"]["layers"], read_layer)};
    presentation.shadows = read.by_type(root["draw"]["shadows"], read_shadow);
    assign(presentation.shadow_color, read_color(root["draw"]["shadow_color"]));
    assign(presentation.flash_color, read_color(root["draw"]["flash_color"]));
    for (const auto& [name, table] : root["effects"].entries()) {
        presentation.effects.push_back(read.effect(name, table));
    }
}

} // namespace tactus::content
