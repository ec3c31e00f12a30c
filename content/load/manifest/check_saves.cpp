#include "content/load/manifest/check_saves.h"

#include "content/game/names.h"
#include "content/text/suggest.h"
#include "sim/script/builtin.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

namespace tactus::content {
namespace {

void check_types_are_placed(const sim::Game& game, std::span<const SavedDeclaration> declarations,
                            Diagnostics& diagnostics) {
    std::vector<bool> is_placed(game.types.size()); // Itself, or a type that inherits from it.
    for (const sim::Level& level : game.levels) {
        for (const sim::Placement& placement : level.placements) {
            for (std::uint16_t type = placement.type; type != sim::no_index; type = game.types[type].parent) {
                is_placed[type] = true;
            }
        }
    }
    for (const SavedDeclaration& declaration : declarations) {
        if (!is_placed[declaration.type]) {
            diagnostics.error(declaration.where,
                              fmt::format("'{0}' can never be saved: only objects that a map places are, and no map "
                                          "places {1}; place one, or declare 'saved player var {0}' or 'saved world "
                                          "var {0}' outside it",
                                          declaration.name, game.types[declaration.type].name),
                              declaration.source_line);
        }
    }
}

bool calls_save_game(const sim::Game& game) {
    return std::ranges::any_of(game.program.functions, [](const sim::Function& function) {
        return std::ranges::any_of(function.code, [](sim::Instruction instruction) {
            return instruction.op == sim::Op::builtin && sim::find_builtin(instruction.k)->name == "save_game";
        });
    });
}

Names variable_names(const sim::Game& game, bool is_saved) {
    Names names;
    const auto add = [&](const std::vector<sim::Variable>& variables) {
        for (const sim::Variable& variable : variables) {
            if (variable.is_saved == is_saved) {
                names.emplace_back(variable.name);
            }
        }
    };
    add(game.world_variables);
    add(game.player_variables);
    for (const sim::ObjectType& type : game.types) {
        add(type.variables);
    }
    return names;
}

/// Every name that a save of this game can have in it.
std::set<std::string_view> names_in_saves(const sim::Game& game) {
    std::set<std::string_view> names{game.name};
    const auto add = [&names](const Names& more) { names.insert(more.begin(), more.end()); };
    add(variable_names(game, true));
    for (const sim::EnumDef& enumeration : game.enums) {
        add(names_of(enumeration.members));
    }
    for (const sim::Composite& composite : game.composites) {
        add(names_of(composite.fields));
    }
    add(names_of(game.levels));
    add(names_of(game.tile_kinds));
    add(names_of(game.types));
    add(names_of(game.names));
    names.erase("");
    return names;
}

void check_renamings(const TomlValue& table, const LoadedGame& game) {
    const std::set<std::string_view> known = names_in_saves(game.logic);
    std::map<std::string_view, std::string_view> new_names;
    for (const Settings::Renaming& renaming : game.settings.renamed) {
        new_names[renaming.from] = renaming.to;
    }
    for (const auto& [old_name, value] : table.entries()) {
        // A name that has changed twice leads on. Past as many steps as there are entries, it is going round.
        std::string_view name = new_names[old_name];
        for (std::size_t step = 0; step < new_names.size() && !known.contains(name) && new_names.contains(name);
             ++step) {
            name = new_names[name];
        }
        if (known.contains(name)) {
            continue;
        }
        if (index_of(variable_names(game.logic, false), name)) {
            value.error(fmt::format("'{}' is renamed to '{}', which is not a 'saved' variable", old_name, name));
        } else {
            value.error(fmt::format("'{}' is renamed to '{}', but the game has no saved variable, enum member, level "
                                    "or other name like that{}",
                                    old_name, name, did_you_mean(name, Names(known.begin(), known.end()))));
        }
    }
}

} // namespace

void check_saves(const TomlValue& root, const LoadedGame& game, std::span<const SavedDeclaration> declarations,
                 Diagnostics& diagnostics) {
    check_types_are_placed(game.logic, declarations, diagnostics);
    if (const Names saved = variable_names(game.logic, true);
        !saved.empty() && !game.settings.auto_save && !calls_save_game(game.logic)) {
        root["save"]["auto"].error(
            fmt::format("'{}' can never be saved, as 'auto' is false and no script calls save_game()", saved.front()));
    }
    check_renamings(root["save"]["renamed"], game);
}

} // namespace tactus::content
