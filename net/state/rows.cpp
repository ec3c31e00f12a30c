#include "net/state/rows.h"

#include "net/state/generated_rows.h"
#include "sim/canonical/records.h"

namespace tactus::net {
namespace {

using sim::Field;
using sim::wrapping_add;
using sim::wrapping_multiply;
using sim::wrapping_subtract;

// Fixed::raw in each unit of a coarse row.
constexpr Cell coarse_length = sim::Fixed::one_raw;
constexpr Cell coarse_speed = sim::Fixed::one_raw / 2;

constexpr std::array coarse_fields{Field::x, Field::y, Field::z, Field::vx, Field::vy, Field::vz};

constexpr Cell coarse_unit(Field field) {
    if (field == Field::x || field == Field::y || field == Field::z) {
        return coarse_length;
    }
    return field == Field::vx || field == Field::vy || field == Field::vz ? coarse_speed : 1;
}

constexpr std::size_t motion_cells = 4;
static_assert(at(Field::facing) == at(Field::x) + motion_cells && sim::field_count <= cells_per_page);

Cell divide_rounding(Cell value, Cell divisor) {
    return wrapping_add(value, value < 0 ? -divisor / 2 : divisor / 2) / divisor;
}

/// Turns readings into starting ticks, and back. A clock with nothing to time is left alone.
void flip_clocks(std::vector<Cell>& record, std::uint64_t tick) {
    for (const auto& [subject, clock] :
         {std::pair(Field::state, Field::state_time), std::pair(Field::action, Field::action_time)}) {
        if (record[at(subject)] != sim::no_index) {
            record[at(clock)] = wrapping_subtract(static_cast<Cell>(tick), record[at(clock)]);
        }
    }
}

/// Puts the initial values back in the private variables, and perhaps in the compiler's own.
void hide_variables(std::span<Cell> cells, std::span<const sim::Variable> variables, std::span<const Cell> initial,
                    bool hides_locals) {
    for (const sim::Variable& variable : variables) {
        if (variable.is_private || (hides_locals && variable.name.starts_with('$'))) {
            std::ranges::copy(initial.subspan(variable.cell, variable.cells()), cells.subspan(variable.cell).begin());
        }
    }
}

bool has_motion(RowId id) {
    return id.kind == RowKind::object && id.page == 0;
}

bool has_height(const sim::Game& game, std::uint32_t shape) {
    return game.types[type_in(shape)].body.height.stance != sim::Stance::none;
}

/// A cell that holds a recent tick is written as how long ago that was.
bool holds_tick(RowId id, std::size_t cell) {
    return has_motion(id) ? cell == at(Field::state_time) || cell == at(Field::action_time)
                          : id.kind == RowKind::event && cell == event_cell::tick;
}

/// The cells that are listed when they change, with the busiest first.
struct SparseOrder {
    std::size_t first;
    std::size_t count;
    std::size_t size;

    SparseOrder(RowId id, std::size_t cells)
        : first(has_motion(id) ? at(Field::facing) : 0), count(cells - (has_motion(id) ? motion_cells : 0)),
          size(cells) {}

    std::size_t cell(std::size_t rank) const { return first + rank < size ? first + rank : first + rank - size; }
};

/// Guesses that a body has flown freely since its baseline. `settle` is given each cell's index and guess, and returns
/// its true value, on which the later guesses build.
template <typename Settle>
void follow_motion(const sim::Game& game, std::uint32_t shape, Baseline base, Settle settle) {
    const bool is_coarse = detail_in(shape) == Detail::coarse;
    const sim::BodyDef& body = game.types[type_in(shape)].body;
    const Cell speed_unit = is_coarse ? coarse_speed : 1;

    Cell falling = base.cells[at(Field::vy)];
    if (body.motion == sim::Motion::dynamic && (base.cells[at(Field::contacts)] & sim::contact::ground) == 0) {
        falling = wrapping_add(falling, divide_rounding(wrapping_multiply(body.gravity.raw, base.age), speed_unit));
        falling = body.max_fall.raw > 0 ? std::min(falling, divide_rounding(body.max_fall.raw, speed_unit)) : falling;
    }
    const Cell vx = settle(at(Field::vx), base.cells[at(Field::vx)]);
    const Cell vy = settle(at(Field::vy), falling);

    const auto guess_place = [&](Field place, Field speed, Cell after) {
        // The sum of the speeds of each tick, if they changed evenly.
        const Cell twice_the_way = wrapping_add(wrapping_multiply(base.cells[at(speed)], Cell{base.age} - 1),
                                                wrapping_multiply(after, Cell{base.age} + 1));
        const Cell way = divide_rounding(twice_the_way, is_coarse ? 2 * coarse_length / coarse_speed : 2);
        return wrapping_add(base.cells[at(place)], way);
    };
    settle(at(Field::x), guess_place(Field::x, Field::vx, vx));
    settle(at(Field::y), guess_place(Field::y, Field::vy, vy));

    if (has_height(game, shape)) {
        const Cell fall = divide_rounding(wrapping_multiply(body.height.gravity.raw, base.age), speed_unit);
        const bool is_in_the_air =
            base.cells[at(Field::z)] > base.cells[at(Field::ground_z)] / (is_coarse ? coarse_length : 1);
        const Cell vz = settle(at(Field::vz), wrapping_subtract(base.cells[at(Field::vz)], is_in_the_air ? fall : 0));
        settle(at(Field::z), std::max<Cell>(guess_place(Field::z, Field::vz, vz), 0));
    }
}

/// Calls `written` with each cell, after its bits.
template <typename Written>
void write_cells_of(BitWriter& out, const sim::Game& game, RowId id, const Row& row, Baseline base, std::uint64_t tick,
                    Written written) {
    if (has_motion(id)) {
        follow_motion(game, row.shape, base, [&](std::size_t cell, Cell guess) {
            out.number(wrapping_subtract(row.cells[cell], guess));
            written(cell);
            return row.cells[cell];
        });
    }
    const SparseOrder order(id, row.cells.size());
    const bool has_sent_z = has_motion(id) && has_height(game, row.shape);
    std::uint32_t unchanged = 0;
    for (std::size_t rank = 0; rank < order.count; ++rank) {
        const std::size_t cell = order.cell(rank);
        if (row.cells[cell] == base.cells[cell] || (has_sent_z && (cell == at(Field::z) || cell == at(Field::vz)))) {
            ++unchanged;
            continue;
        }
        out.flag(true);
        out.count(std::exchange(unchanged, 0));
        if (holds_tick(id, cell)) {
            out.number(wrapping_subtract(static_cast<Cell>(tick), row.cells[cell]));
        } else {
            out.nonzero(wrapping_subtract(row.cells[cell], base.cells[cell]));
        }
        written(cell);
    }
    out.flag(false);
}

std::uint32_t group_of(RowId id) {
    return id.page * row_kind_count + static_cast<std::uint32_t>(id.kind);
}

} // namespace

std::uint64_t hash_row(RowId id, std::uint32_t shape, std::span<const Cell> cells) {
    std::uint64_t hash = 0;
    const auto mix = [&hash](std::uint64_t value) {
        hash = (hash ^ value) * 0x9E3779B97F4A7C15U;
        hash ^= hash >> 32U;
    };
    mix(std::uint64_t{group_of(id)} << 32U | id.index);
    for (const Cell cell : cells) {
        mix(static_cast<std::uint64_t>(cell));
    }
    mix(shape + 1);
    return hash;
}

RowLayout::RowLayout(const sim::Game& game)
    : game_(game), objects_(game.types.size()), player_(sim::player_cell::variables), tile_(tile_cell::count),
      generated_(generated_cell::count), event_(event_cell::count) {
    for (std::size_t type = 0; type < objects_.size(); ++type) {
        sim::initial_object_record(game, static_cast<std::uint16_t>(type), objects_[type]);
        objects_[type][generation_cell] = 0;
    }
    player_[sim::player_cell::is_present] = 1;
    player_.insert(player_.end(), game.player_cells.begin(), game.player_cells.end());
    event_[event_cell::strength] = sim::Fixed::one_raw;
}

std::span<const Cell> RowLayout::initial_record(RowKind kind, std::uint32_t shape) const {
    switch (kind) {
    case RowKind::globals:
        return game_.world_cells;
    case RowKind::player:
        return player_;
    case RowKind::object:
        return objects_[type_in(shape)];
    case RowKind::strikes:
        return strikes_;
    case RowKind::tile:
        return tile_;
    case RowKind::generated:
        return generated_;
    case RowKind::event:
        return event_;
    case RowKind::level:
        break;
    }
    return level_;
}

std::optional<std::span<const Cell>> RowLayout::initial(RowId id, std::uint32_t shape) const {
    const std::array<std::size_t, row_kind_count> index_counts{game_.levels.size(),
                                                               1,
                                                               game_.max_players,
                                                               sim::limits::objects,
                                                               sim::limits::objects,
                                                               sim::limits::changed_tiles,
                                                               game_.levels.size() * generated_rows_per_level,
                                                               event_serials};
    const std::size_t shapes = id.kind == RowKind::object ? objects_.size() * detail_count : 1;
    if (id.index >= index_counts[static_cast<std::size_t>(id.kind)] || shape >= shapes) {
        return std::nullopt;
    }
    const std::span<const Cell> record = initial_record(id.kind, shape);
    const std::size_t start = id.page * cells_per_page;
    if (id.page > 0 && start >= record.size()) {
        return std::nullopt;
    }
    return record.subspan(start, std::min(cells_per_page, record.size() - start));
}

void RowLayout::pack_object(std::vector<Cell>& record, std::uint32_t generation, Detail detail,
                            std::uint64_t tick) const {
    const auto type = static_cast<std::size_t>(record[at(Field::type)]);
    record[generation_cell] = generation;
    flip_clocks(record, tick);
    if (detail != Detail::own) {
        record[at(Field::random)] = 0;
        hide_variables(std::span(record).subspan(sim::field_count), game_.types[type].variables,
                       game_.types[type].initial_cells, detail != Detail::moving);
    }
    if (detail == Detail::coarse) {
        for (const Field field : coarse_fields) {
            record[at(field)] = divide_rounding(record[at(field)], coarse_unit(field));
        }
        record[at(Field::contacts)] &= sim::contact::ground;
        for (const Field field : {Field::air_time, Field::ground_tile, Field::spawns, Field::swing}) {
            record[at(field)] = objects_[type][at(field)];
        }
    }
}

void RowLayout::pack_player(std::vector<Cell>& record, bool is_own) const {
    if (!is_own) {
        std::fill(record.begin() + sim::player_cell::lag, record.begin() + sim::player_cell::variables, 0);
        hide_variables(std::span(record).subspan(sim::player_cell::variables), game_.player_variables,
                       game_.player_cells, false);
    }
}

void RowLayout::pack_globals(std::vector<Cell>& record) const {
    hide_variables(record, game_.world_variables, game_.world_cells, false);
}

std::uint32_t RowLayout::unpack_object(std::vector<Cell>& record, std::uint32_t shape, std::uint64_t tick) {
    flip_clocks(record, tick);
    if (detail_in(shape) == Detail::coarse) {
        for (const Field field : coarse_fields) {
            record[at(field)] = wrapping_multiply(record[at(field)], coarse_unit(field));
        }
        record[at(Field::air_time)] = record[at(Field::contacts)] != 0 ? 0 : sim::Object::long_ago;
    }
    return static_cast<std::uint32_t>(std::exchange(record[generation_cell], type_in(shape)));
}

sim::Fixed RowLayout::number_in(const Row& object, Field field) {
    return sim::Fixed::from_raw(object.cells[at(field)]) *
           (detail_in(object.shape) == Detail::coarse ? coarse_unit(field) : 1);
}

void write_delta(BitWriter& out, const sim::Game& game, RowId id, const Row& row, Baseline base, std::uint64_t tick) {
    write_cells_of(out, game, id, row, base, tick, [](std::size_t /*cell*/) {});
}

std::vector<std::uint32_t> bits_by_cell(const sim::Game& game, RowId id, const Row& row, Baseline base,
                                        std::uint64_t tick) {
    std::vector<std::uint32_t> bits(row.cells.size());
    BitWriter out;
    std::size_t counted = 0;
    write_cells_of(out, game, id, row, base, tick, [&](std::size_t cell) {
        bits[cell] = static_cast<std::uint32_t>(out.size() - counted);
        counted = out.size();
    });
    return bits;
}

Row read_delta(BitReader& in, const sim::Game& game, RowId id, std::uint32_t shape, Baseline base, std::uint64_t tick) {
    Row row{.shape = shape, .cells = {base.cells.begin(), base.cells.end()}};
    if (has_motion(id)) {
        follow_motion(game, shape, base,
                      [&](std::size_t cell, Cell guess) { return row.cells[cell] = wrapping_add(guess, in.number()); });
    }
    const SparseOrder order(id, row.cells.size());
    for (std::size_t rank = 0; in.flag(); ++rank) {
        rank += in.count(cells_per_page);
        if (rank >= order.count) {
            in.fail();
            break;
        }
        const std::size_t cell = order.cell(rank);
        row.cells[cell] = holds_tick(id, cell) ? wrapping_subtract(static_cast<Cell>(tick), in.number())
                                               : wrapping_add(row.cells[cell], in.nonzero());
    }
    row.hash = hash_row(id, shape, row.cells);
    return row;
}

void write_heading(BitWriter& out, const RowHeading& heading, const RowHeading& last) {
    const bool is_same_group = group_of(heading.id) == group_of(last.id);
    const std::int64_t gap = std::int64_t{heading.id.index} - (is_same_group ? std::int64_t{last.id.index} + 1 : 0);
    if (out.flag(is_same_group && gap == 0 && heading.mode == last.mode)) {
        return;
    }
    if (out.flag(!is_same_group)) {
        out.count(group_of(heading.id) + 1);
    }
    out.number(gap);
    if (out.flag(heading.mode != last.mode)) {
        out.count(heading.mode);
    }
}

void write_end_of_rows(BitWriter& out) {
    out.flag(false);
    out.flag(true);
    out.count(0);
}

std::optional<RowHeading> read_heading(BitReader& in, const RowHeading& last) {
    constexpr std::uint32_t most_groups = 0xFFFF;
    RowHeading heading = last;
    ++heading.id.index;
    if (in.flag()) {
        return heading;
    }
    if (in.flag()) {
        const std::uint32_t group = in.count(most_groups);
        if (group == 0) {
            return std::nullopt;
        }
        heading.id = {(group - 1) / row_kind_count, static_cast<RowKind>((group - 1) % row_kind_count), 0};
    }
    heading.id.index += static_cast<std::uint32_t>(in.number());
    heading.mode = in.flag() ? in.count(max_baseline_age + 1) : heading.mode;
    return in.ok() ? std::optional(heading) : std::nullopt;
}

} // namespace tactus::net
