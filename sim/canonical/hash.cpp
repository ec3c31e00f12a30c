#include "sim/canonical/canonical.h"
#include "sim/canonical/pages.h"
#include "sim/canonical/records.h"
#include "sim/game/rules.h"
#include "sim/math/inline_hash.h"

// docs/state.md specifies this. Changing it breaks every replay.

namespace tactus::sim {
namespace {

/// The XXH3 seed of each sort of record.
enum Key : std::uint64_t {
    globals_key = 1,
    level_key,
    tile_key,
    strike_key,
    player_key,
    object_key,
    memory_key,
    past_box_key,
    generated_key // The next is that of pages.cpp.
};

template <typename Low, typename High>
Cell pair(Low low, High high) {
    return static_cast<Cell>(std::uint64_t{static_cast<std::uint32_t>(high)} << 32U | static_cast<std::uint32_t>(low));
}

std::uint32_t halves(std::uint16_t low, std::uint16_t high) {
    return std::uint32_t{high} << 16U | low;
}

/// Variables continue the hash of their owner's own words.
std::uint64_t chain(std::uint64_t so_far, std::span<const Cell> cells) {
    return cells.empty() ? so_far : hash_words(cells, so_far);
}

using CoreWords = std::array<Cell, 12>;

[[gnu::noinline]] std::uint64_t hash_with_extras(const CoreWords& core, const Extras& extras, const Extras& initial) {
    std::array<Cell, CoreWords().size() + 2 * (field_count - first_extra)> words; // Only the first `count` are read.
    std::ranges::copy(core, words.begin());
    std::size_t count = core.size();
    for (std::size_t index = 0; index < extras.cells.size(); ++index) {
        words[count] = static_cast<Cell>(first_extra + index);
        words[count + 1] = extras.cells[index];
        count += extras.cells[index] != initial.cells[index] ? 2U : 0U;
    }
    return hash_words(std::span(words).first(count), object_key);
}

std::uint64_t hash_object(const State& world, const Game& game, const Object& object, std::uint32_t slot) {
    const CoreWords core = {
        ObjectId{slot, object.generation}.cell(),
        static_cast<Cell>(object.key),
        static_cast<Cell>(object.random),
        object.position.x.raw,
        object.position.y.raw,
        object.velocity.x.raw,
        object.velocity.y.raw,
        pair(object.body.left, object.body.top),
        pair(object.body.right, object.body.bottom),
        pair(halves(object.type, object.level), halves(object.state, object.action)),
        pair(object.state_time, object.action_time),
        pair(halves(object.ground_tile, object.player), (object.facing < 0 ? 1U : 0U) |
                                                            std::uint32_t{object.contacts} << 8U |
                                                            std::uint32_t{object.air_time} << 16U),
    };
    const std::uint64_t own = object.extras == 0 ? hash_words_inline(core, object_key)
                                                 : hash_with_extras(core, world.extras[object.extras], world.extras[0]);
    const std::span<const Cell> cells = cells_of(world, game, object);
    constexpr std::size_t few = 2; // XXH3's shortest way.
    return !cells.empty() && cells.size() <= few ? hash_words_inline(cells, own) : chain(own, cells);
}

[[gnu::flatten]] std::uint64_t hash_objects(const State& world, const Game& game) {
    std::uint64_t sum = 0;
    for (std::uint32_t slot = 0; const Object& object : world.objects) {
        sum += object.exists() ? hash_object(world, game, object, slot) : 0;
        ++slot;
    }
    return sum;
}

} // namespace

std::uint64_t hash(const State& world, const Game& game) {
    const std::array<Cell, 4> globals = {static_cast<Cell>(world.tick), static_cast<Cell>(world.seed),
                                         world.last_generation, pair(world.first_level, world.home)};
    std::uint64_t sum = hash_words(globals, globals_key);
    sum = has_hash_pages(game) ? sum + sum_page_hashes(world) : chain(sum, world.world_cells);
    for (const std::uint16_t level : world.levels) {
        sum += hash_words(std::array<Cell, 1>{level}, level_key);
    }
    for (const TileChange& tile : world.tiles) {
        const std::uint64_t rest = tile.contents() - tile.kind; // Above every key, unless it is 0.
        sum += hash_words(std::array{pair(tile.x, tile.y), pair(tile.level, tile.kind)}, tile_key + rest);
    }
    for (const GeneratedLevel& made : world.generated) {
        sum += hash_words(std::array{static_cast<Cell>(made.hash)}, generated_key);
    }
    for (const Strike& strike : world.strikes) {
        sum += hash_words(
            std::array{strike.attacker.cell(), strike.target.cell(), strike.swing, static_cast<Cell>(strike.until)},
            strike_key);
    }
    for (const SavedCell& memory : world.memories) {
        sum += hash_words(std::array{pair(memory.owner, memory.cell), static_cast<Cell>(memory.key), memory.value},
                          memory_key);
    }
    for (const PastBox& past : world.past_boxes) {
        sum += chain(hash_words(std::array{static_cast<Cell>(past.tick), past.object.cell()}, past_box_key),
                     prism_cells(past.prism));
    }
    for (std::size_t seat = 0; seat < world.players.size(); ++seat) {
        if (world.players[seat].is_present) {
            PlayerCells words = player_cells(world.players[seat]);
            const bool is_bot = world.players[seat].is_bot && !rules_1::hashes_bots_as_people(game);
            words[player_cell::is_present] = pair(seat, (is_bot ? 1 : 0) + (world.players[seat].is_owner ? 2 : 0));
            sum += chain(hash_words(words, player_key), cells_of_player(world, game, seat));
        }
    }
    return sum + hash_objects(world, game);
}

} // namespace tactus::sim
