#include "cli/tiled/script_types.h"

#include "content/game/names.h"
#include "content/save/values.h"

#include <algorithm>
#include <span>

namespace tactus::cli {
namespace {

using sim::ValueKind;

/// Those of the game's own lists have a space, which no name in a script has. Empty if the type has no such list.
std::string enum_name_for(const sim::Game& game, sim::ValueType type) {
    switch (type.kind) {
    case ValueKind::enumeration:
        return game.enums[type.detail].name;
    case ValueKind::tile:
        return "Tile kind";
    case ValueKind::level:
        return "Level name";
    case ValueKind::type:
        return "Object type";
    case ValueKind::button:
        return "Button name";
    case ValueKind::layers:
        return "Collision layers";
    default:
        return "";
    }
}

class ClassBuilder {
public:
    ClassBuilder(const sim::Game& game, ScriptTypes& types, ScriptTypes::Class& result)
        : game_(game), types_(types), members_(result.members) {}

    void add_all(const std::vector<sim::Variable>& variables, std::span<const sim::Cell> cells) {
        const auto has = [&](const std::string& name, ValueKind kind) {
            const auto found = std::ranges::find(variables, name, &sim::Variable::name);
            return found != variables.end() && found->type.kind == kind && found->length == 0;
        };
        for (const sim::Variable& variable : variables) {
            const std::string& name = variable.name;
            if (has(name, ValueKind::vector) && has(name + "_level", ValueKind::level)) {
                members_.push_back({name, "string"}); // A door, as in `cave/well`.
            } else if (!name.starts_with('$')) {
                add_place(name, {game_, variable}, cells);
            }
        }
        // A variable may be called as half of a vec is.
        std::ranges::stable_sort(members_, {}, &ScriptTypes::Member::name);
        members_.erase(std::ranges::unique(members_, {}, &ScriptTypes::Member::name).begin(), members_.end());
    }

private:
    /// Only Tiled 1.12 has lists, so an array that goes by position is left out.
    void add_place(const std::string& name, const sim::ValuePlace& place, std::span<const sim::Cell> cells) {
        if (const content::Names keys = content::keys_of(place); !keys.empty()) {
            for (std::uint32_t index = 0; index < place.room(); ++index) {
                add_place(name + '_' + std::string(keys[index]), place.part(index), cells);
            }
        } else if (place.kind() == ValueKind::string) {
            members_.push_back({name, "string", sim::read_string(place.in(cells))});
        } else if (place.kind() == ValueKind::vector) {
            add(name + "_x", {ValueKind::fixed}, cells[place.cell()]);
            add(name + "_y", {ValueKind::fixed}, cells[place.cell() + 1]);
        } else if (place.kind() == ValueKind::list) {
            add_list(name, place, cells);
        } else if (!place.has_parts()) {
            add(name, place.type(), place.get(cells));
        }
    }

    /// As a string with commas.
    void add_list(const std::string& name, const sim::ValuePlace& list, std::span<const sim::Cell> cells) {
        const ValueKind kind = list.part(0).kind();
        if (sim::can_be_saved(kind) && kind != ValueKind::vector) {
            const std::string text = content::value_text(list, cells);
            members_.push_back({name, "string", text.substr(1, text.size() - 2)});
        }
    }

    void add(const std::string& name, sim::ValueType type, sim::Cell cell) {
        const auto index = static_cast<std::size_t>(cell);
        if (const std::string list = enum_name_for(game_, type); !list.empty()) {
            add_listed(name, type, cell, list);
        } else if (type.kind == ValueKind::integer && cell >= INT32_MIN && cell <= INT32_MAX) { // As Tiled's are.
            members_.push_back({name, "int", std::to_string(cell)});
        } else if (type.kind == ValueKind::fixed) {
            members_.push_back({name, "float", to_string(sim::Fixed::from_raw(cell))});
        } else if (type.kind == ValueKind::boolean) {
            members_.push_back({name, "bool", cell != 0 ? "true" : "false"});
        } else if (type.kind == ValueKind::object || type.kind == ValueKind::path) {
            members_.push_back({name, "object", "0"});
        } else if (type.kind == ValueKind::name) {
            members_.push_back({name, "string", game_.names[index]});
        } else if (type.kind == ValueKind::text) {
            members_.push_back({name, "string", cell == 0 ? "" : game_.texts[index - 1].key});
        } else if (type.kind == ValueKind::state || type.kind == ValueKind::action) {
            members_.push_back({name, "string"});
        }
    }

    void add_listed(const std::string& name, sim::ValueType type, sim::Cell cell, const std::string& list) {
        const bool is_flags = type.kind == ValueKind::layers;
        const content::Names names = is_flags ? content::names_of(game_.layers) : cell_names(type);
        std::string value;
        for (std::size_t i = 0; i < names.size(); ++i) {
            if (is_flags ? (cell >> i & 1) != 0 : cell == static_cast<sim::Cell>(i)) {
                value.append(value.empty() ? "" : ",").append(names[i]);
            }
        }
        members_.push_back({name, "string", value, list});
        if (!types_.enums.contains(list)) {
            ScriptTypes::Enum& added = types_.enums[list] = {{names.begin(), names.end()}, is_flags};
            std::erase(added.values, "");
        }
    }

    content::Names cell_names(sim::ValueType type) const {
        return type.kind == ValueKind::type ? content::placeable_types(game_)
                                            : content::cell_names(game_, type, sim::no_index);
    }

    const sim::Game& game_;
    ScriptTypes& types_;
    std::vector<ScriptTypes::Member>& members_;
};

} // namespace

ScriptTypes script_types(const sim::Game& game) {
    ScriptTypes types;
    for (const sim::EnumDef& definition : game.enums) {
        types.enums[definition.name] = {definition.members};
    }
    for (const sim::ObjectType& type : game.types) {
        if (type.role == sim::Role::object) {
            ClassBuilder(game, types, types.classes[type.name]).add_all(type.variables, type.initial_cells);
        }
    }
    if (!game.level_variables.empty() && !types.classes.contains("Level")) {
        ScriptTypes::Class& level = types.classes["Level"] = {.is_for_maps = true};
        ClassBuilder(game, types, level).add_all(game.level_variables, game.level_cells);
    }
    return types;
}

} // namespace tactus::cli
