#pragma once

#include "net/protocol/bits.h"
#include "sim/world.h"

// On the state feed, a client's view of the world is a table of short rows of cells. Each row is sent, acknowledged and
// used as a baseline by itself, so any packet is useful alone.

namespace tactus::net {

using sim::Cell;

enum class RowKind : std::uint8_t {
    level,     ///< A live level, by its index. Its cell says whether it is the match's home.
    globals,   ///< The world's variables.
    player,    ///< By seat.
    object,    ///< By slot.
    strikes,   ///< Whom a predicted object's swing has hit already, by its slot: pairs of a handle and Strike::until.
    tile,      ///< A changed tile, by a number that the server gives it.
    generated, ///< A part of a generated level: see generated_rows.h.
    event,     ///< A view event, by a serial number. It is never a baseline, and is not kept.
};
inline constexpr std::uint32_t row_kind_count = static_cast<std::uint32_t>(RowKind::event) + 1;

/// A longer record is cut into pages, so that the longest delta still fits in a packet.
inline constexpr std::size_t cells_per_page = 96;

/// Of one swing. A client predicts that it hits any further targets again.
inline constexpr std::size_t max_strikes_sent = 384;

inline constexpr std::uint32_t event_serials = 1U << 16U;

/// Ticks. A client keeps a version of a row this long after the next, unless a later one has been used as a baseline.
inline constexpr std::uint32_t max_baseline_age = 255;

struct RowId {
    std::uint32_t page = 0;
    RowKind kind = RowKind::level;
    std::uint32_t index = 0;

    constexpr std::uint64_t rank() const {
        return std::uint64_t{page} << 40U | std::uint64_t{static_cast<std::uint8_t>(kind)} << 32U | index;
    }
    friend constexpr bool operator==(RowId, RowId) = default;
    friend constexpr auto operator<=>(RowId a, RowId b) { return a.rank() <=> b.rank(); }
};

/// How much of an object a client is sent.
enum class Detail : std::uint8_t {
    coarse, ///< To look at: rounded, and without what only its own script needs.
    solid,  ///< To collide with: its place is exact.
    moving, ///< To predict: all but its secrets.
    own,    ///< Everything.
};
inline constexpr std::uint32_t detail_count = static_cast<std::uint32_t>(Detail::own) + 1;

struct Row {
    std::uint32_t shape = 0; ///< An object's type and detail; otherwise 0.
    std::vector<Cell> cells;
    std::uint64_t hash = 0;
    mutable std::uint32_t cached_at = 0; ///< A hint for DeltaCache.
};

constexpr std::uint32_t shape_of(std::uint16_t type, Detail detail) {
    return type * detail_count + static_cast<std::uint32_t>(detail);
}
constexpr std::uint16_t type_in(std::uint32_t shape) {
    return static_cast<std::uint16_t>(shape / detail_count);
}
constexpr Detail detail_in(std::uint32_t shape) {
    return static_cast<Detail>(shape % detail_count);
}
constexpr std::size_t at(sim::Field field) {
    return static_cast<std::size_t>(field);
}

/// The shape gives an object's type, so that cell of its row holds its generation.
inline constexpr std::size_t generation_cell = at(sim::Field::type);

namespace tile_cell {
enum : std::size_t { level, y, x, contents, count };
}
namespace event_cell {
enum : std::size_t { tick, id, kind, name, x, y, source_slot, faces_left, level, is_everywhere, strength, count };
}

std::uint64_t hash_row(RowId id, std::uint32_t shape, std::span<const Cell> cells);

/// What the rows of one game look like.
class RowLayout {
public:
    explicit RowLayout(const sim::Game& game);

    const sim::Game& game() const { return game_; }

    /// The baseline of a row that has none. Nothing if there can be no such row.
    std::optional<std::span<const Cell>> initial(RowId id, std::uint32_t shape) const;

    /// The cells of all pages, for a kind of row that has pages.
    std::span<const Cell> initial_record(RowKind kind, std::uint32_t shape) const;

    // Each turns one of sim's records into what is sent, in place. A clock becomes the tick at which it read zero,
    // which does not change as it runs.
    void pack_object(std::vector<Cell>& record, std::uint32_t generation, Detail detail, std::uint64_t tick) const;
    void pack_player(std::vector<Cell>& record, bool is_own) const;
    void pack_globals(std::vector<Cell>& record) const;

    /// The reverse of pack_object(), as of `tick`. Returns the generation.
    static std::uint32_t unpack_object(std::vector<Cell>& record, std::uint32_t shape, std::uint64_t tick);

    /// One of an object's coordinates or speeds, or any other field that is a Fixed.
    static sim::Fixed number_in(const Row& object, sim::Field field);

private:
    const sim::Game& game_;
    std::vector<std::vector<Cell>> objects_; ///< By type.
    std::vector<Cell> player_;
    std::vector<Cell> level_{0};
    std::vector<Cell> strikes_ = std::vector<Cell>(2 * max_strikes_sent);
    std::vector<Cell> tile_;
    std::vector<Cell> generated_;
    std::vector<Cell> event_;
};

/// What a row is written against.
struct Baseline {
    std::span<const Cell> cells;
    std::uint32_t age = 0; ///< Ticks; 0 for the initial cells.
};

/// `tick` is the packet's.
void write_delta(BitWriter& out, const sim::Game& game, RowId id, const Row& row, Baseline base, std::uint64_t tick);
Row read_delta(BitReader& in, const sim::Game& game, RowId id, std::uint32_t shape, Baseline base, std::uint64_t tick);

/// How many of write_delta()'s bits are for each of the row's cells.
std::vector<std::uint32_t> bits_by_cell(const sim::Game& game, RowId id, const Row& row, Baseline base,
                                        std::uint64_t tick);

/// What comes before each row in a packet. It takes one bit when it follows on from the last.
struct RowHeading {
    static constexpr std::uint32_t removed = 0;
    static constexpr std::uint32_t fresh = 1; ///< Its shape follows. Above this, the baseline's age plus 1.

    RowId id;
    std::uint32_t mode = fresh;
};

void write_heading(BitWriter& out, const RowHeading& heading, const RowHeading& last);
void write_end_of_rows(BitWriter& out);

/// Nothing at the end of the rows.
std::optional<RowHeading> read_heading(BitReader& in, const RowHeading& last);

} // namespace tactus::net
