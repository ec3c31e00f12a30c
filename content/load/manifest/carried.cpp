#include "content/load/manifest/carried.h"

#include "content/game/names.h"
#include "content/save/parcel.h"
#include "content/text/suggest.h"
#include "sim/game/composite.h"

#include <fmt/format.h>

#include <algorithm>

namespace tactus::content {
namespace {

using OwnedVariable = std::pair<sim::SavedCell::Owner, const sim::Variable*>;

std::vector<OwnedVariable> all_saved_variables(const sim::Game& game) {
    std::vector<OwnedVariable> saved;
    const auto add = [&saved](sim::SavedCell::Owner owner, const std::vector<sim::Variable>& variables) {
        for (const sim::Variable& variable : variables) {
            if (variable.is_saved) {
                saved.emplace_back(owner, &variable);
            }
        }
    };
    add(sim::SavedCell::Owner::player, game.player_variables);
    add(sim::SavedCell::Owner::world, game.world_variables);
    for (const sim::ObjectType& type : game.types) {
        add(sim::SavedCell::Owner::object, type.variables);
    }
    return saved;
}

bool is_no_number(sim::ValueKind kind) {
    return kind != sim::ValueKind::integer && kind != sim::ValueKind::fixed && kind != sim::ValueKind::vector;
}

void resolve_carried_players(const TomlValue& carried, LoadedGame& game) {
    Names saved;
    for (const sim::Variable& variable : game.logic.player_variables) {
        if (variable.is_saved) {
            saved.emplace_back(variable.name);
        }
    }
    if (carried.is_boolean()) {
        if (carried.boolean() == true) {
            game.settings.carried.assign(saved.begin(), saved.end());
            if (saved.empty()) {
                carried.error("players have nothing to carry: no script declares a 'saved player var'");
            }
        }
        return;
    }
    for (const TomlValue& item : carried.one_or_more()) {
        if (const std::string name = item.string().value_or(""); !index_of(saved, name)) {
            item.error(fmt::format("'{}' is not a 'saved player var'{}", name, did_you_mean(name, saved)));
        }
    }
}

} // namespace

void read_carried_settings(const TomlValue& save, Settings& settings) {
    if (const TomlValue carried = save["carried"]; !carried.is_boolean()) {
        for (const TomlValue& item : carried.one_or_more()) {
            settings.carried.push_back(item.string().value_or(""));
        }
    }
    settings.carries_world = save["carried_world"].boolean().value_or(false);
    for (const auto& [name, value] : save["ranges"].entries()) {
        const std::vector<TomlValue> ends = value.is_array() ? value.items() : std::vector<TomlValue>();
        if (ends.size() != 2) {
            value.error("expected the least and the greatest value, as in [0, 999]");
        } else if (const std::optional<std::int64_t> low = ends[0].integer()) {
            settings.carried_ranges.push_back({name, *low, ends[1].integer(*low).value_or(*low)});
        }
    }
}

void resolve_carried_settings(const TomlValue& save, LoadedGame& game) {
    resolve_carried_players(save["carried"], game);
    Names carried;
    Names with_numbers;
    for (const auto& [owner, variable] : all_saved_variables(game.logic)) {
        if (is_carried(game.settings, owner, *variable)) {
            carried.emplace_back(variable->name);
            if (!sim::is_made_of(game.logic, variable->type, is_no_number)) {
                with_numbers.emplace_back(variable->name);
            }
        } else if (owner != sim::SavedCell::Owner::player && game.settings.carries_world) {
            save["carried_world"].error(fmt::format("the world's save cannot go home with a player, since '{}' is in "
                                                    "it and is private; drop 'private' or 'saved' from that variable",
                                                    variable->name));
        }
    }
    for (const auto& [name, value] : save["ranges"].entries()) {
        if (!index_of(carried, name)) {
            value.error(
                fmt::format("'{}' has a range, but is not a carried variable{}", name, did_you_mean(name, carried)));
        } else if (!index_of(with_numbers, name)) {
            value.error(fmt::format("'{}' has a range, but has no number in it", name));
        }
    }
    if (const std::size_t cells = most_carried_cells(game); cells > max_carried_cells) {
        save[game.settings.carries_world ? "carried_world" : "carried"].error(
            fmt::format("a client with {} players would carry {} numbers; the limit is {}", parcel_players, cells,
                        max_carried_cells));
    }
}

} // namespace tactus::content
