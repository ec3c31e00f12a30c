#pragma once

#include "content/game/name_index.h"
#include "content/text/diagnostics.h"
#include "sim/game/interface.h"

#include <cstdint>
#include <functional>
#include <optional>
#include <set>
#include <string>
#include <vector>

namespace tactus::content {

/// The string property of a tile, collision shape, object or layer that names its tile kind.
inline constexpr const char* physics_property = "physics";

/// Gives a tile kind to the tiles, IntGrid values and objects that pass all of its tests. An empty one always passes.
struct PhysicsRule {
    std::string level;
    std::string layer; ///< Or a group around it.
    std::string class_name;
    std::string value;                 ///< An IntGrid value's number or name.
    std::string property;              ///< It has this property, and not as false.
    std::optional<std::string> equals; ///< Or the property is just this.

    std::optional<std::uint16_t> kind; ///< Without one, the property names it.
    bool uses_shapes = true;           ///< Otherwise a tile's collision shapes are ignored.
    Location where;
    bool has_matched = false;
};

/// Says what the objects of a class spawn.
struct ClassRule {
    std::string class_name;
    std::optional<std::uint16_t> type; ///< Or nothing, on purpose.
};

/// How game.toml reads maps that were not made for it.
struct MapRules {
    std::vector<PhysicsRule> physics; ///< The first that matches decides.
    std::vector<ClassRule> classes;
    bool scripts_compiled = true;      ///< Otherwise types and variables may be missing, which is not worth a warning.
    std::set<std::string> layer_names; ///< Of the layers and groups met so far, for suggestions.
    Interner names;
    std::set<std::string> unread_level_properties; ///< Those that have been warned of.
    bool generates_levels = false;                 ///< Then any level may be stamped.
    /// If it is set, it is told of each text that a property names.
    std::function<void(const sim::TextDef&, const Location&)> use_text;
};

} // namespace tactus::content
