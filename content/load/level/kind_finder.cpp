#include "content/load/level/kind_finder.h"

#include "content/game/names.h"

#include <fmt/format.h>

#include <algorithm>

namespace tactus::content {
namespace {

/// Something in a layer that might have physics.
struct Candidate {
    std::string_view class_name;
    const map::Properties* properties = nullptr;
    std::optional<std::uint32_t> value; ///< Of an IntGrid.
    std::string_view value_name;
    bool has_shapes = false;
    bool follows_layer = true; ///< Points and lines do not: they are in a layer of walls as marks, not as walls.
};

std::optional<std::uint16_t> kind_named(LevelSource& source, const map::Property& property) {
    if (property.type == map::Property::Type::unset || property.text.empty()) {
        return std::nullopt;
    }
    const Names kinds = names_of(source.game.tile_kinds);
    const std::optional<std::size_t> kind = find_name(kinds, property.text);
    if (!kind) {
        source.diagnostics.warning(property.where,
                                   fmt::format("the property '{}' is ignored, as no tile kind is called '{}'{}",
                                               property.name, property.text, hint_for(kinds, property.text)));
        return std::nullopt;
    }
    return static_cast<std::uint16_t>(*kind);
}

bool is_in(const map::Layer& layer, const std::string& name) {
    return layer.name == name || std::ranges::find(layer.groups, name) != layer.groups.end();
}

std::optional<std::uint16_t> apply(LevelSource& source, const PhysicsRule& rule, const map::Layer& layer,
                                   const Candidate& candidate) {
    const bool has_value =
        candidate.value && (rule.value == candidate.value_name || rule.value == std::to_string(*candidate.value));
    if ((!rule.level.empty() && rule.level != source.result().name) ||
        (!rule.layer.empty() && !is_in(layer, rule.layer)) ||
        (!rule.class_name.empty() && rule.class_name != candidate.class_name) || (!rule.value.empty() && !has_value)) {
        return std::nullopt;
    }
    if (rule.property.empty()) {
        return candidate.follows_layer || !rule.class_name.empty() ? rule.kind : std::nullopt;
    }
    const map::Property* property =
        candidate.properties ? find_property(*candidate.properties, rule.property) : nullptr;
    if (!property && candidate.follows_layer) {
        property = find_property(layer.properties, rule.property);
    }
    if (!property || property->type == map::Property::Type::unset ||
        (rule.equals ? property->text != *rule.equals : property->text == "false")) {
        return std::nullopt;
    }
    return rule.kind ? rule.kind : kind_named(source, *property);
}

KindChoice choose(LevelSource& source, const map::Layer& layer, const Candidate& candidate) {
    for (PhysicsRule& rule : source.rules.physics) {
        if (const std::optional<std::uint16_t> kind = apply(source, rule, layer, candidate)) {
            rule.has_matched = true;
            source.is_any_kind_given = true;
            return {*kind, rule.uses_shapes};
        }
    }

    // A layer that scrolls at its own rate is scenery, whatever tiles it borrows.
    const std::optional<std::uint16_t> layer_kind = declared_kind(source, layer.properties);
    source.is_any_kind_given |= layer_kind.has_value();
    if (layer_kind == 0 || (!layer_kind && layer.parallax != map::Layer().parallax)) {
        return {};
    }
    std::optional<std::size_t> kind =
        candidate.properties ? declared_kind(source, *candidate.properties) : std::nullopt;
    if (!kind && candidate.value) {
        kind = find_name(names_of(source.game.tile_kinds), candidate.value_name);
    }
    if (!kind && candidate.follows_layer) {
        kind = layer_kind;
    }
    if (!kind && candidate.has_shapes) {
        kind = find_name(names_of(source.game.tile_kinds), "solid");
    }
    return {static_cast<std::uint16_t>(kind.value_or(0))};
}

} // namespace

std::optional<std::uint16_t> declared_kind(LevelSource& source, const map::Properties& properties) {
    const map::Property* property = find_property(properties, physics_property);
    return property ? kind_named(source, *property) : std::nullopt;
}

KindChoice kind_of_cell(LevelSource& source, const map::Layer& layer, std::uint32_t value) {
    Candidate candidate;
    if (layer.kind == map::Layer::Kind::int_grid) {
        const auto name = layer.value_names.find(value);
        candidate.value = value;
        candidate.value_name = name == layer.value_names.end() ? std::string_view() : name->second;
    } else if (const map::Tile* tile = source.map.find_tile(value)) {
        candidate = {
            .class_name = tile->class_name, .properties = &tile->properties, .has_shapes = !tile->shapes.empty()};
    }
    // LDtk's auto-tiles are a picture of the IntGrid below them, and must not add to what its name was given.
    const bool is_auto_layer = &layer != source.level.layers.data() && (&layer - 1)->name == layer.name &&
                               (&layer - 1)->kind == map::Layer::Kind::int_grid;
    candidate.follows_layer = !is_auto_layer;
    return choose(source, layer, candidate);
}

KindChoice kind_of_object(LevelSource& source, const map::Layer& layer, const map::Object& object) {
    const map::Tile* tile = object.shape == map::Shape::tile ? source.map.find_tile(object.tile) : nullptr;
    const bool is_mark =
        object.shape == map::Shape::point || object.shape == map::Shape::polyline || object.shape == map::Shape::text;
    return choose(source, layer,
                  {.class_name = object.class_name,
                   .properties = &object.properties,
                   .has_shapes = tile && !tile->shapes.empty(),
                   .follows_layer = !is_mark});
}

} // namespace tactus::content
