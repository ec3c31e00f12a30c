#include "content/save/save_keeper.h"

#include "content/save/save_codec.h"
#include "sim/reload.h"
#include "sim/save.h"

#include <algorithm>
#include <iterator>
#include <tuple>
#include <utility>

namespace tactus::content {
namespace {

using InputKind = sim::Input::Kind;
using CellOwner = sim::SavedCell::Owner;

constexpr std::uint32_t seconds_between_checks = 2;

/// Leavers whose values are not to be written yet stay in the world, so that a reload or a resumed match has them too.
/// Past this many they move to the store's memory.
constexpr std::size_t most_unsaved_leavers = 16;

std::span<const sim::SavedCell> leavers_in(const sim::State& world) {
    return std::ranges::equal_range(world.memories, CellOwner::player, {}, &sim::SavedCell::owner);
}

/// Those who are here, or join in this tick.
std::set<std::uint64_t> players_in(const sim::State& world, std::span<const sim::Input> inputs) {
    std::set<std::uint64_t> identities;
    for (const sim::Player& player : world.players) {
        if (player.is_present) {
            identities.insert(player.identity);
        }
    }
    for (const sim::Input& input : inputs) {
        if (input.kind == InputKind::join) {
            identities.insert(input.value);
        }
    }
    return identities;
}

} // namespace

std::vector<sim::SavedCell> cells_in_save(const SaveDocument& save, const LoadedGame& game,
                                          const std::set<std::uint64_t>& players) {
    std::vector<sim::SavedCell> cells;
    const auto read = [&](SaveHolder holder) {
        if (const auto found = save.records.find(holder); found != save.records.end()) {
            read_record(game, holder, found->second, cells);
        }
    };
    read({});
    for (const std::uint64_t identity : players) {
        read({CellOwner::player, identity});
    }
    for (auto object = save.records.lower_bound({CellOwner::object, 0}); object != save.records.end(); ++object) {
        read_record(game, object->first, object->second, cells);
    }
    return cells;
}

Result<std::vector<sim::SavedCell>> cells_gained_by_patch(const std::filesystem::path& save, const sim::State& world,
                                                          const LoadedGame& from, const LoadedGame& to) {
    if (std::error_code ignored; !exists(save, ignored)) {
        return std::vector<sim::SavedCell>();
    }
    std::set<std::uint64_t> players = players_in(world, {});
    for (const sim::SavedCell& cell : leavers_in(world)) {
        players.insert(cell.key);
    }
    const Result<SaveContents> contents = read_save(save, to);
    if (!contents) {
        return contents.error();
    }
    std::vector<sim::SavedCell> cells = cells_in_save(contents->document, to, players);

    // What it would give without the renamings that are new.
    const auto as_pair = [](const Settings::Renaming& renaming) { return std::tie(renaming.from, renaming.to); };
    std::vector<sim::SavedCell> known = cells;
    if (!std::ranges::equal(from.settings.renamed, to.settings.renamed, {}, as_pair, as_pair)) {
        LoadedGame unaware = to;
        unaware.settings.renamed = from.settings.renamed;
        if (const Result<SaveContents> earlier = read_save(save, unaware)) {
            known = cells_in_save(earlier->document, unaware, players);
        }
    }
    // What the old game had no place for does not survive a trip through it.
    std::vector<sim::SavedCell> held =
        sim::renumber_saved(from.logic, to.logic, sim::renumber_saved(to.logic, from.logic, known));
    std::ranges::sort(held);
    const auto is_gained = [&](const sim::SavedCell& cell) { return !std::ranges::binary_search(held, cell); };
    std::vector<sim::SavedCell> gained;
    for (std::span<const sim::SavedCell> rest = cells; !rest.empty();) {
        const std::span<const sim::SavedCell> own = sim::cells_of_first_variable(to.logic, rest);
        rest = rest.subspan(own.size());
        if (!is_composite(sim::saved_variable(to.logic, own[0])->type.kind)) {
            std::ranges::copy_if(own, std::back_inserter(gained), is_gained);
        } else if (std::ranges::any_of(own, is_gained)) { // Its cells mean something only together.
            gained.insert(gained.end(), own.begin(), own.end());
        }
    }
    return gained;
}

Result<std::unique_ptr<SaveKeeper>> SaveKeeper::open(const LoadedGame& game, SaveOptions options) {
    if (options.path.empty()) {
        return std::make_unique<SaveKeeper>(game, std::move(options), std::nullopt);
    }
    Result<SaveFile> file = SaveFile::open(options.path, game);
    if (!file) {
        return file.error();
    }
    return std::make_unique<SaveKeeper>(game, std::move(options), std::move(*file));
}

SaveKeeper::SaveKeeper(const LoadedGame& game, SaveOptions options, std::optional<SaveFile> file)
    : game_(game), options_(std::move(options)), store_(std::move(file), options_.budget) {
    if (store_.file() != nullptr) {
        start_from(store_.file()->document(), {}); // For `kept_`, since a resumed match has no tick 0.
    }
}

std::vector<std::string> SaveKeeper::warnings() const {
    return store_.file() != nullptr ? store_.file()->warnings() : std::vector<std::string>();
}

bool SaveKeeper::has_save_to_load() const {
    return store_.file() != nullptr && !store_.file()->document().records.empty();
}

std::optional<SaveHealth> SaveKeeper::health() const {
    return store_.file() != nullptr ? std::optional(store_.health()) : std::nullopt;
}

sim::Input SaveKeeper::start_from(const SaveDocument& save, const Identities& players) {
    Identities wanted = players;
    std::erase_if(wanted, [this](std::uint64_t identity) { return is_left_out(identity); });
    const std::vector<sim::SavedCell> cells = cells_in_save(save, game_, wanted);
    kept_.clear();
    for (const auto& [holder, own] : by_holder(cells)) {
        kept_[holder].assign(own.begin(), own.end());
    }
    return sim::load_input(cells);
}

sim::Input SaveKeeper::load(SaveDocument save) {
    next_load_ = std::move(save);
    return sim::load_input({});
}

void SaveKeeper::end_stand_in(std::uint64_t identity) {
    if (const auto found = stand_ins_.find(identity); found != stand_ins_.end()) {
        found->second = true;
    }
}

std::vector<sim::SavedCell> SaveKeeper::cells_to_recall(const sim::State& world, std::span<const sim::Input> inputs,
                                                        bool forgets) {
    std::vector<sim::SavedCell> cells;
    for (auto stand_in = stand_ins_.begin(); stand_in != stand_ins_.end();) {
        if (!stand_in->second) {
            ++stand_in;
            continue;
        }
        // The bot may have changed any variable, and the record has only some. Of two values, the later counts.
        const SaveHolder holder{CellOwner::player, stand_in->first};
        for (const sim::Variable& variable : game_.logic.player_variables) {
            for (std::uint32_t cell = variable.cell; variable.is_saved && cell < variable.cell + variable.cells();
                 ++cell) {
                cells.push_back({holder.owner, holder.key, cell, game_.logic.player_cells[cell]});
            }
        }
        read_record(game_, holder, store_.find(holder), cells);
        stand_in = stand_ins_.erase(stand_in);
    }
    for (const sim::Input& input : inputs) {
        if (input.kind != InputKind::join || is_left_out(input.value)) {
            continue;
        }
        const bool is_in_world =
            players_in(world, {}).contains(input.value) ||
            (!forgets && std::ranges::binary_search(leavers_in(world), input.value, {}, &sim::SavedCell::key));
        if (const SaveHolder holder{CellOwner::player, input.value}; !is_in_world) {
            read_record(game_, holder, store_.find(holder), cells);
        }
    }
    return cells;
}

void SaveKeeper::before_step(const sim::State& world, std::vector<sim::Input>& inputs) {
    const bool forgets = std::exchange(is_forget_due_, false) || !world.has_store;
    if (forgets) {
        keep_leavers(world);
    }
    std::vector<sim::SavedCell> recalled = cells_to_recall(world, inputs, forgets);

    std::vector<sim::Input> opening;
    if (forgets) {
        opening.push_back({.kind = InputKind::forget});
    }
    if (world.tick == 0 && has_save_to_load()) {
        opening.push_back(start_from(store_.file()->document(), players_in(world, inputs)));
    }
    for (sim::Input& input : inputs) {
        if (input.kind == InputKind::load) {
            SaveDocument save = next_load_ ? *next_load_ : document_of(game_, sim::cells_to_load(input));
            input = start_from(save, players_in(world, inputs));
            store_.copy_before_commit();
            store_.replace(std::move(save));
        }
    }
    next_load_.reset();
    inputs.insert(inputs.begin(), opening.begin(), opening.end());

    // A load has its own cells for those who join after it.
    const auto rest = std::ranges::find_if_not(inputs, &sim::Input::can_open_match);
    if (!recalled.empty() && std::ranges::find(inputs.begin(), rest, InputKind::load, &sim::Input::kind) == rest) {
        inputs.insert(rest, sim::recall_input(recalled));
    }
}

void SaveKeeper::keep(SaveHolder holder, std::span<const sim::SavedCell> cells) {
    if (holder.owner == CellOwner::player ? is_left_out(holder.key) || stand_ins_.contains(holder.key)
                                          : is_world_ignored_) {
        return;
    }
    std::vector<sim::SavedCell>& kept = kept_[holder];
    if (std::ranges::equal(cells, kept)) {
        return;
    }
    Result<void> put = store_.put(holder, update_record(game_, holder, store_.find(holder), cells));
    if (put) {
        kept.assign(cells.begin(), cells.end());
    } else if (store_.health().refusals == 1) {
        refusal_ = std::move(put);
    }
}

void SaveKeeper::keep_leavers(const sim::State& world) {
    for (const auto& [holder, cells] : by_holder(leavers_in(world))) {
        keep(holder, cells);
        kept_.erase(holder);
    }
}

void SaveKeeper::keep_player(const sim::State& world, std::uint64_t identity) {
    for (std::size_t seat = 0; seat < world.players.size(); ++seat) {
        if (world.players[seat].is_present && world.players[seat].identity == identity) {
            std::vector<sim::SavedCell> cells;
            sim::list_saved_cells(world, game_.logic, seat, cells);
            keep({CellOwner::player, identity}, cells);
        }
    }
}

void SaveKeeper::erase(const sim::Erased& erased) {
    if (erased.world) {
        store_.copy_before_commit();
    }
    if (erased.everything) {
        store_.replace({.game = game_.logic.name});
        kept_.clear();
    }
    for (const std::uint64_t identity : erased.players) {
        if (const SaveHolder holder{CellOwner::player, identity};
            !is_left_out(identity) && !stand_ins_.contains(identity)) {
            static_cast<void>(store_.put(holder, {})); // There is always room for less.
            kept_.erase(holder);
        }
    }
}

void SaveKeeper::save(const sim::State& world) {
    const std::vector<sim::SavedCell> cells = sim::saved_cells(world, game_.logic);
    std::map<SaveHolder, std::span<const sim::SavedCell>> holders = by_holder(cells);
    // An object has no cells once it is as its map placed it.
    for (auto object = kept_.lower_bound({CellOwner::object, 0}); object != kept_.end(); ++object) {
        holders.try_emplace(object->first);
    }
    for (const auto& [holder, own] : holders) {
        keep(holder, own);
    }
    // A save that holds anything holds the world, changed or not.
    if (!store_.is_empty() && !has_world() && !is_world_ignored_) {
        static_cast<void>(store_.put({}, update_record(game_, {}, {}, holders[{}], true)));
    }
    store_.commit();
}

Result<void> SaveKeeper::after_step(const sim::World& world) {
    erase(world.report.erased);
    const bool is_time = ++ticks_since_check_ >= seconds_between_checks * game_.logic.tick_rate;
    ticks_since_check_ = is_time ? 0 : ticks_since_check_;
    const std::size_t leavers = by_holder(leavers_in(world)).size();
    const bool is_automatic = game_.settings.auto_save && (is_time || leavers > 0 || world.report.erased.world);
    const bool saves = store_.file() != nullptr && (world.report.wants_save || is_automatic);
    if (saves) {
        save(world);
    }
    is_forget_due_ = leavers > (saves ? 0 : most_unsaved_leavers);
    const Result<void> written = store_.write_soon(is_time);
    return written ? std::exchange(refusal_, {}) : written;
}

Result<void> SaveKeeper::close(const sim::State& world) {
    // A world that has not taken a step has not been given the save.
    if (game_.settings.auto_save && world.tick > 0 && store_.file() != nullptr) {
        save(world);
    }
    return store_.close();
}

} // namespace tactus::content
