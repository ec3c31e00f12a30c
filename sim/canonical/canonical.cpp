#include "sim/canonical/canonical.h"

#include "sim/bytes.h"
#include "sim/canonical/records.h"
#include "sim/save.h"
#include "sim/world/generated.h"

#include <tuple>

namespace tactus::sim {
namespace {

// The two have one layout.
constexpr std::uint64_t version_without_store = 1;
constexpr std::uint64_t version_with_store = 2;

/// A count, then the index and the difference of each cell that is not as in `usual`.
void write_changes(ByteWriter& out, std::span<const Cell> cells, std::span<const Cell> usual) {
    std::uint64_t count = 0;
    for (std::size_t index = 0; index < cells.size(); ++index) {
        count += cells[index] != usual[index] ? 1U : 0U;
    }
    out.varint(count);
    for (std::size_t index = 0; index < cells.size(); ++index) {
        if (cells[index] != usual[index]) {
            out.varint(index);
            out.signed_varint(wrapping_subtract(cells[index], usual[index]));
        }
    }
}

void read_changes(ByteReader& in, std::span<Cell> cells) {
    for (std::uint64_t count = in.varint(cells.size()); count > 0; --count) {
        Cell& cell = cells[static_cast<std::size_t>(in.varint(cells.size() - 1))];
        cell = wrapping_add(cell, in.signed_varint());
    }
}

void write_id(ByteWriter& out, ObjectId id) {
    out.varint(id.slot);
    out.varint(id.generation);
}

template <typename Number>
Number read(ByteReader& in) {
    return static_cast<Number>(in.varint(static_cast<Number>(~Number{0})));
}

ObjectId read_id(ByteReader& in) {
    return {read<std::uint32_t>(in), read<std::uint32_t>(in)};
}

/// Every item takes a byte at least, which bounds what a false count can allocate.
std::size_t read_count(ByteReader& in) {
    return static_cast<std::size_t>(in.varint(in.remaining()));
}

Result<void> read_surroundings(ByteReader& in, State& world, const Game& game) {
    world.first_level = static_cast<std::uint16_t>(in.varint(game.levels.size() - 1));
    world.home = static_cast<std::uint16_t>(in.varint(game.levels.size() - 1));
    std::vector<std::uint16_t> levels(read_count(in));
    for (std::uint16_t& level : levels) {
        level = read<std::uint16_t>(in);
    }
    read_changes(in, world.world_cells);
    std::vector<TileChange> tiles(read_count(in));
    for (TileChange& tile : tiles) {
        tile = {read<std::uint16_t>(in), static_cast<std::int32_t>(in.signed_varint()),
                static_cast<std::int32_t>(in.signed_varint())};
        tile.set_contents(in.varint());
    }
    for (std::size_t count = read_count(in); count > 0 && in.ok(); --count) {
        world.strikes.push_back({read_id(in), read_id(in), in.signed_varint(), in.varint()});
    }
    if (!std::is_sorted(world.strikes.begin(), world.strikes.end())) {
        return Error{"its strikes are out of order"};
    }
    Result<void> result = put_levels(world, game, levels);
    return result ? put_tiles(world, game, tiles) : result;
}

void write_past(ByteWriter& out, const State& world) {
    out.varint(world.memories.size());
    for (const SavedCell& memory : world.memories) {
        out.varint(static_cast<std::uint64_t>(memory.owner));
        out.u64(memory.key);
        out.varint(memory.cell);
        out.signed_varint(memory.value);
    }
    out.varint(world.past_boxes.size());
    for (const PastBox& past : world.past_boxes) {
        out.varint(past.tick);
        write_id(out, past.object);
        for (const Cell cell : prism_cells(past.prism)) {
            out.signed_varint(cell);
        }
    }
}

Result<void> read_past(ByteReader& in, State& world, const Game& game) {
    const auto place_of = [](const SavedCell& cell) { return std::tuple(cell.owner, cell.key, cell.cell); };
    for (std::uint64_t count = world.has_store ? read_count(in) : in.varint(limits::saved_cells); count > 0 && in.ok();
         --count) {
        const SavedCell memory = {static_cast<SavedCell::Owner>(read<std::uint8_t>(in)), in.u64(),
                                  read<std::uint32_t>(in), in.signed_varint()};
        if (memory.owner == SavedCell::Owner::world || saved_variable(game, memory) == nullptr ||
            (!world.memories.empty() && place_of(world.memories.back()) >= place_of(memory))) {
            return Error{"its memories are out of order, or of no saved variable"};
        }
        world.memories.push_back(memory);
    }
    const auto length = [&in] { return Fixed{in.signed_varint()}; };
    const auto is_near = [](Cell cell) { return magnitude(cell) <= 2 * magnitude(limits::coordinate.raw); };
    for (std::uint64_t count = in.varint(limits::past_boxes); count > 0 && in.ok(); --count) {
        const PastBox past = {
            in.varint(), read_id(in), {{{length(), length()}, {length(), length()}}, length(), length()}};
        if (past.tick >= world.tick || (!world.past_boxes.empty() && past.tick < world.past_boxes.back().tick) ||
            !std::ranges::all_of(prism_cells(past.prism), is_near)) {
            return Error{"its past boxes are out of order, or out of bounds"};
        }
        world.past_boxes.push_back(past);
    }
    return {};
}

Result<void> read_players(ByteReader& in, State& world, const Game& game) {
    std::vector<Cell> record;
    for (std::size_t count = read_count(in); count > 0 && in.ok(); --count) {
        const auto seat = read<std::uint16_t>(in);
        record.assign(player_cell::variables + game.player_cells.size(), 0);
        read_changes(in, std::span(record).first(player_cell::variables));
        read_changes(in, std::span(record).subspan(player_cell::variables));
        if (Result<void> result = put_player(world, game, seat, record); !result) {
            return result;
        }
    }
    return {};
}

Result<void> read_objects(ByteReader& in, State& world, const Game& game) {
    std::vector<Cell> record;
    for (std::size_t count = read_count(in); count > 0 && in.ok(); --count) {
        const ObjectId id = read_id(in);
        const auto type = read<std::uint16_t>(in);
        if (id.slot < world.objects.size() || type >= game.types.size()) {
            return Error{"object " + std::to_string(id.slot) + " is out of order, or of no type in this game"};
        }
        initial_object_record(game, type, record);
        read_changes(in, std::span(record).first(field_count));
        read_changes(in, std::span(record).subspan(field_count));
        if (Result<void> result = put_object(world, game, id, record); !result) {
            return result;
        }
    }
    return {};
}

/// One for each live level that is generated, so other games have none.
Result<void> read_generated_levels(ByteReader& in, State& world, const Game& game) {
    for (const std::uint16_t level : world.levels) {
        if (!game.levels[level].is_generated) {
            continue;
        }
        Result<GeneratedLevel> made = read_generated(in, game);
        if (!made) {
            return made.error();
        }
        if (made->level != level || !has_room_for_squares(world, level, made->columns, made->rows)) {
            return Error{"its generated levels are not the live ones, or are too large"};
        }
        world.generated.push_back(std::move(made).value());
    }
    return {};
}

} // namespace

std::vector<std::uint8_t> to_canonical(const State& world, const Game& game) {
    std::vector<std::uint8_t> bytes;
    ByteWriter out(bytes);
    out.varint(world.has_store ? version_with_store : version_without_store);
    out.varint(world.tick);
    out.u64(world.seed);
    out.varint(world.last_generation);
    out.varint(world.first_level);
    out.varint(world.home);
    out.varint(world.levels.size());
    for (const std::uint16_t level : world.levels) {
        out.varint(level);
    }
    write_changes(out, world.world_cells, game.world_cells);
    out.varint(world.tiles.size());
    for (const TileChange& tile : world.tiles) {
        out.varint(tile.level);
        out.signed_varint(tile.y);
        out.signed_varint(tile.x);
        out.varint(tile.contents());
    }
    out.varint(world.strikes.size());
    for (const Strike& strike : world.strikes) {
        write_id(out, strike.attacker);
        write_id(out, strike.target);
        out.signed_varint(strike.swing);
        out.varint(strike.until);
    }
    write_past(out, world);

    // Fields and variables are numbered apart, so that a later version can add fields and still read this.
    std::vector<Cell> record;
    std::vector<Cell> usual(player_cell::variables + game.player_cells.size());
    const auto write_record = [&](std::size_t engine_cells) {
        write_changes(out, std::span(record).first(engine_cells), usual);
        write_changes(out, std::span(record).subspan(engine_cells), std::span(usual).subspan(engine_cells));
    };
    out.varint(static_cast<std::uint64_t>(std::ranges::count(world.players, true, &Player::is_present)));
    for (std::size_t seat = 0; seat < world.players.size(); ++seat) {
        if (world.players[seat].is_present) {
            out.varint(seat);
            player_record(world, game, seat, record);
            write_record(player_cell::variables);
        }
    }
    out.varint(world.object_count);
    for (std::uint32_t slot = 0; slot < world.objects.size(); ++slot) {
        if (const Object& object = world.objects[slot]; object.exists()) {
            write_id(out, id_of(world, slot));
            out.varint(object.type);
            object_record(world, game, object, record);
            initial_object_record(game, object.type, usual);
            write_record(field_count);
        }
    }
    for (const GeneratedLevel& made : world.generated) {
        write_generated(out, made);
    }
    return bytes;
}

Result<World> from_canonical(std::span<const std::uint8_t> bytes, const Game& game) {
    ByteReader in(bytes);
    const std::uint64_t version = in.varint();
    if (in.ok() && version != version_without_store && version != version_with_store) {
        return Error{"the saved world is of version " + std::to_string(version) + "; this Tactus reads 1 and 2"};
    }
    World world = empty_world(game);
    world.has_store = version == version_with_store;
    world.tick = in.varint();
    world.seed = in.u64();
    const auto last_generation = read<std::uint32_t>(in);
    for (const auto part : {read_surroundings, read_past, read_players, read_objects, read_generated_levels}) {
        const Result<void> result = part(in, world, game);
        if (!in.ok()) {
            return Error{"the saved world is cut short or damaged"};
        }
        if (!result) {
            return Error{"the saved world is damaged: " + result.error().message};
        }
    }
    if (in.remaining() != 0) {
        return Error{"the saved world has " + std::to_string(in.remaining()) + " stray bytes after its end"};
    }
    world.last_generation = last_generation;
    return world;
}

} // namespace tactus::sim
