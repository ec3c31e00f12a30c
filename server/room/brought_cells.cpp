#include "server/room/brought_cells.h"

#include "sim/save.h"

#include <algorithm>
#include <set>

namespace tactus::server {
namespace {

using SavedCells = std::vector<sim::SavedCell>;

bool is_of_player(const sim::SavedCell& cell) {
    return cell.owner == sim::SavedCell::Owner::player;
}

/// They replace any values that it has for the same cells.
void append_cells(sim::Input& input, const SavedCells& cells) {
    SavedCells all = sim::cells_to_load(input);
    all.insert(all.end(), cells.begin(), cells.end());
    sim::keep_last_of_each(all);
    input.cells = sim::load_input(all).cells;
}

} // namespace

void BroughtCells::add_to(std::vector<sim::Input>& inputs, const sim::State& state, const sim::Game& game) const {
    using InputKind = sim::Input::Kind;
    const auto after_openers = [&inputs] { return std::ranges::find_if_not(inputs, &sim::Input::can_open_match); };
    if ((world || restarts) && std::ranges::count(inputs, InputKind::load, &sim::Input::kind) == 0) {
        inputs.insert(after_openers(), sim::load_input(sim::saved_cells(state, game)));
    }
    for (sim::Input& input : inputs) {
        if (input.kind == InputKind::load && world) {
            SavedCells cells = sim::cells_to_load(input);
            std::erase_if(cells, [](const sim::SavedCell& cell) { return !is_of_player(cell); });
            input = sim::load_input(cells);
            append_cells(input, *world);
        }
        if (input.kind == InputKind::load) {
            append_cells(input, players);
        }
    }
    if (players.empty()) {
        return;
    }

    SavedCells remembered = state.memories; // As the recall will find them.
    for (const sim::Input& input : std::span(inputs.begin(), after_openers())) {
        if (input.kind != InputKind::option) {
            remembered = sim::cells_to_load(input);
        }
    }
    auto recall = std::ranges::find(inputs, InputKind::recall, &sim::Input::kind);
    if (recall == inputs.end()) {
        recall = inputs.insert(after_openers(), sim::recall_input({}));
    }
    // A recall replaces all that is remembered of a player, so it must repeat what they do not carry.
    std::set<std::uint64_t> unrecalled;
    for (const sim::SavedCell& cell : players) {
        unrecalled.insert(cell.key);
    }
    for (const sim::SavedCell& cell : sim::cells_to_load(*recall)) {
        unrecalled.erase(cell.key);
    }
    std::erase_if(remembered,
                  [&](const sim::SavedCell& cell) { return !is_of_player(cell) || !unrecalled.contains(cell.key); });
    append_cells(*recall, remembered);
    append_cells(*recall, players);
}

} // namespace tactus::server
