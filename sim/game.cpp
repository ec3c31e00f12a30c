#include "sim/game.h"

#include "sim/game/composite.h"
#include "sim/game/rules.h"
#include "sim/math/hashing.h"

#include <algorithm>

namespace tactus::sim {

std::uint32_t intern(Game& game, std::string_view name) {
    if (game.names.empty()) {
        game.names.emplace_back();
    }
    const auto index = static_cast<std::uint32_t>(std::ranges::find(game.names, name) - game.names.begin());
    if (index == game.names.size()) {
        game.names.emplace_back(name);
    }
    return index;
}

std::uint8_t max_lag(const Game& game) {
    const std::uint32_t milliseconds = rules_1::compensates_only_on_request(game) ? 250 : limits::lag_milliseconds;
    return static_cast<std::uint8_t>(std::min(game.tick_rate * milliseconds / 1000, 255U));
}

std::pair<Cell, Cell> range_of(const Game& game, const Argument& argument) {
    switch (argument.type.kind) {
    case ValueKind::boolean: return {0, 1};
    case ValueKind::enumeration: return {0, std::ssize(game.enums[argument.type.detail].members) - 1};
    case ValueKind::level: return {0, std::ssize(game.levels) - 1};
    case ValueKind::player: return {0, game.max_players};
    default: return {argument.low, argument.high};
    }
}

bool accepts(const Game& game, const Argument& argument, Cell value) {
    const auto [low, high] = range_of(game, argument);
    return low <= value && value <= high;
}

bool accepts_command(const Game& game, std::uint64_t command, std::span<const Cell> cells) {
    if (command >= game.commands.size()) {
        return false;
    }
    for (const Argument& argument : game.commands[static_cast<std::size_t>(command)].arguments) {
        const std::uint32_t count = cells_in(game, argument.type);
        bool fits = count <= cells.size() && is_well_formed(game, argument.type, cells);
        if (fits && is_composite(argument.type.kind)) {
            for_each_leaf(game, argument.type, "", cells, [&](const Leaf& leaf) {
                fits = fits && accepts(game, {.type = leaf.part.type}, leaf.value[0]);
            });
        } else {
            fits = fits &&
                   std::ranges::all_of(cells.first(count), [&](Cell cell) { return accepts(game, argument, cell); });
        }
        if (!fits) {
            return false;
        }
        cells = cells.subspan(count);
    }
    return cells.empty();
}

std::uint64_t placement_key(std::string_view level, std::string_view editor_id) {
    return hash_text(editor_id, hash_text(level, 0));
}

Cell level_cell(const Game& game, std::size_t level, std::uint32_t cell) {
    const std::vector<Placement::Setting>& settings = game.levels[level].settings;
    const auto found = std::ranges::lower_bound(settings, cell, {}, &Placement::Setting::cell);
    return found != settings.end() && found->cell == cell ? found->value : game.level_cells[cell];
}

bool has_generator(const Game& game, std::size_t level) {
    const auto makes_it = [level](const Handler& handler) {
        return handler.event == Event::generate && handler.filter == level;
    };
    return game.match_type < game.types.size() && std::ranges::any_of(game.types[game.match_type].handlers, makes_it);
}

} // namespace tactus::sim
