#include "content/save/parcel.h"

#include "content/text/diagnostics.h"
#include "sim/bytes.h"
#include "sim/game/value_place.h"
#include "sim/save.h"

#include <algorithm>
#include <limits>

// The bytes are flags, and then for each holder in order: its kind, its key, how many variables follow, and for each of
// those its first cell's number and its cells.

namespace tactus::content {
namespace {

using ParcelOwner = sim::SavedCell::Owner;
using ParcelCells = std::span<const sim::SavedCell>;

constexpr unsigned has_world_flag = 1;
constexpr unsigned is_erased_flag = 2;

std::vector<ParcelCells> by_variable(const sim::Game& game, ParcelCells cells) {
    std::vector<ParcelCells> variables;
    for (; !cells.empty(); cells = cells.subspan(variables.back().size())) {
        variables.push_back(sim::cells_of_first_variable(game, cells));
    }
    return variables;
}

/// The variable as if it were its owner's first, so that its cells stand alone.
sim::ValuePlace place_alone(const sim::Game& game, sim::Variable variable) {
    variable.cell = 0;
    return {game, variable};
}

bool is_one_of(sim::Cell cell, std::size_t count) {
    return cell >= 0 && static_cast<std::uint64_t>(cell) < count;
}

bool is_value_of(const sim::Game& game, sim::ValueType type, sim::Cell cell) {
    switch (type.kind) {
    case sim::ValueKind::fixed:
    case sim::ValueKind::vector:
        return cell != std::numeric_limits<sim::Cell>::min(); // A save cannot hold that one.
    case sim::ValueKind::boolean:
        return is_one_of(cell, 2);
    case sim::ValueKind::enumeration:
        return is_one_of(cell, game.enums[type.detail].members.size());
    case sim::ValueKind::tile:
        return is_one_of(cell, game.tile_kinds.size());
    case sim::ValueKind::level:
        return is_one_of(cell, game.levels.size());
    case sim::ValueKind::name:
        return is_one_of(cell, game.names.size());
    case sim::ValueKind::type:
        return is_one_of(cell, game.types.size()) || cell == sim::no_index;
    default:
        return true;
    }
}

/// Copies the parts that are in use into cells that are zero. False if one is not of its type.
bool copy_used(const sim::ValuePlace& place, std::span<const sim::Cell> from, std::span<sim::Cell> to) {
    if (place.kind() == sim::ValueKind::string) {
        return sim::write_string(sim::read_string(place.in(from)), place.room(), place.to_change_in(to));
    }
    if (place.is_bit()) {
        place.set(to, place.get(from));
        return true;
    }
    if (!place.has_parts()) {
        std::ranges::copy(place.in(from), place.to_change_in(to).begin());
        return std::ranges::all_of(place.in(from),
                                   [&place](sim::Cell cell) { return is_value_of(place.game(), place.type(), cell); });
    }
    const std::uint32_t count = place.count(from);
    if (place.kind() == sim::ValueKind::list) {
        to[place.cell()] = count;
    }
    for (std::uint32_t index = 0; index < count; ++index) {
        if (!copy_used(place.part(index), from, to)) {
            return false;
        }
    }
    return true;
}

void clamp_numbers(const sim::ValuePlace& place, const Settings::Range& range, std::span<sim::Cell> cells) {
    constexpr std::int64_t whole_limit = (std::int64_t{1} << 47U) - 1; // Of a fixed number.
    const auto as_fixed = [=](std::int64_t whole) {
        return std::clamp(whole, -whole_limit, whole_limit) * sim::Fixed::from_int(1).raw;
    };
    const bool is_fixed = place.kind() == sim::ValueKind::fixed || place.kind() == sim::ValueKind::vector;
    if (place.has_parts()) {
        for (std::uint32_t index = 0, count = place.count(cells); index < count; ++index) {
            clamp_numbers(place.part(index), range, cells);
        }
    } else if (is_fixed || place.kind() == sim::ValueKind::integer) {
        for (sim::Cell& cell : place.to_change_in(cells)) {
            cell = std::max(std::min(cell, is_fixed ? as_fixed(range.high) : range.high),
                            is_fixed ? as_fixed(range.low) : range.low);
        }
    }
}

bool may_hold(const sim::Game& game, const Parcel& parcel, SaveHolder holder) {
    switch (holder.owner) {
    case ParcelOwner::player:
        return holder.key >= 1 && holder.key <= parcel_players;
    case ParcelOwner::world:
        return parcel.has_world && holder.key == 0;
    case ParcelOwner::object:
        return parcel.has_world && sim::find_saved_object(game, holder.key) != nullptr;
    }
    return false;
}

Result<void> read_carried_variable(const LoadedGame& game, sim::ByteReader& in, SaveHolder holder,
                                   std::vector<sim::SavedCell>& cells) {
    const auto first = static_cast<std::uint32_t>(in.varint(sim::limits::cells_per_owner));
    const sim::Variable* variable = sim::saved_variable(game.logic, {holder.owner, holder.key, first});
    if (!in.ok() || variable == nullptr || variable->cell != first || (!cells.empty() && cells.back().cell >= first) ||
        !is_carried(game.settings, holder.owner, *variable) || variable->cells() > in.remaining()) {
        return Error{"they are not this game's carried variables"};
    }
    std::vector<sim::Cell> values(variable->cells());
    for (std::uint32_t offset = 0; offset < values.size(); ++offset) {
        values[offset] = in.signed_varint();
        cells.push_back({holder.owner, holder.key, first + offset, values[offset]});
    }
    std::vector<sim::Cell> used(values.size());
    if (!copy_used(place_alone(game.logic, *variable), values, used) || used != values) {
        return Error{"'" + printable(variable->name) + "' has a value that its type does not allow"};
    }
    return {};
}

} // namespace

bool is_carried(const Settings& settings, sim::SavedCell::Owner owner, const sim::Variable& variable) {
    return variable.is_saved &&
           (owner == ParcelOwner::player ? std::ranges::find(settings.carried, variable.name) != settings.carried.end()
                                         : settings.carries_world && !variable.is_private);
}

std::size_t most_carried_cells(const LoadedGame& game) {
    const auto count = [&game](ParcelOwner owner, const std::vector<sim::Variable>& variables) {
        std::size_t cells = 0;
        for (const sim::Variable& variable : variables) {
            cells += is_carried(game.settings, owner, variable) ? variable.cells() : 0;
        }
        return cells;
    };
    std::size_t cells = count(ParcelOwner::world, game.logic.world_variables) +
                        std::size_t{parcel_players} * count(ParcelOwner::player, game.logic.player_variables);
    for (const sim::Level& level : game.logic.levels) {
        for (const sim::Placement& placement : level.placements) {
            cells += count(ParcelOwner::object, game.logic.types[placement.type].variables);
        }
    }
    return cells;
}

void keep_carried(const LoadedGame& game, std::vector<sim::SavedCell>& cells) {
    std::vector<sim::SavedCell> kept;
    for (const ParcelCells own : by_variable(game.logic, cells)) {
        if (const sim::Variable* variable = sim::saved_variable(game.logic, own[0]);
            variable != nullptr && is_carried(game.settings, own[0].owner, *variable)) {
            kept.insert(kept.end(), own.begin(), own.end());
        }
    }
    cells = std::move(kept);
}

std::vector<std::uint8_t> encode_parcel(const sim::Game& game, const Parcel& parcel) {
    std::vector<std::uint8_t> bytes;
    sim::ByteWriter out(bytes);
    out.varint((parcel.has_world ? has_world_flag : 0U) | (parcel.is_erased ? is_erased_flag : 0U));
    for (const auto& [holder, cells] : parcel.holders) {
        const std::vector<ParcelCells> variables = by_variable(game, cells);
        out.u8(static_cast<std::uint8_t>(holder.owner));
        out.varint(holder.key);
        out.varint(variables.size());
        for (const ParcelCells own : variables) {
            out.varint(own[0].cell);
            for (const sim::SavedCell& cell : own) {
                out.signed_varint(cell.value);
            }
        }
    }
    return bytes;
}

Result<Parcel> decode_parcel(const LoadedGame& game, std::span<const std::uint8_t> bytes) {
    const Error damaged{"they are damaged, or too many"};
    sim::ByteReader in(bytes);
    const std::uint64_t flags = in.varint(has_world_flag | is_erased_flag);
    Parcel parcel{.has_world = (flags & has_world_flag) != 0, .is_erased = (flags & is_erased_flag) != 0};
    if (bytes.size() > max_parcel_bytes || (parcel.has_world && !game.settings.carries_world)) {
        return damaged;
    }
    while (in.remaining() > 0) {
        const SaveHolder holder{static_cast<ParcelOwner>(in.u8()), in.varint()};
        if (!may_hold(game.logic, parcel, holder) ||
            (!parcel.holders.empty() && holder <= parcel.holders.rbegin()->first)) {
            return damaged;
        }
        std::vector<sim::SavedCell>& cells = parcel.holders[holder];
        for (std::uint64_t left = in.varint(in.remaining()); left > 0; --left) {
            if (const Result<void> read = read_carried_variable(game, in, holder, cells); !read) {
                return read.error();
            }
        }
    }
    if (!in.ok()) {
        return damaged;
    }
    return parcel;
}

std::vector<std::string> hold_to_ranges(const LoadedGame& game, Parcel& parcel) {
    const std::vector<Settings::Range>& ranges = game.settings.carried_ranges;
    std::vector<std::string> changed;
    for (auto& [holder, cells] : parcel.holders) {
        for (std::size_t first = 0; first < cells.size();) {
            const sim::Variable& variable = *sim::saved_variable(game.logic, cells[first]);
            const std::span<sim::SavedCell> own = std::span(cells).subspan(first, variable.cells());
            first += own.size();
            const auto range = std::ranges::find(ranges, variable.name, &Settings::Range::name);
            if (range == ranges.end()) {
                continue;
            }
            std::vector<sim::Cell> values(own.size());
            std::ranges::transform(own, values.begin(), &sim::SavedCell::value);
            clamp_numbers(place_alone(game.logic, variable), *range, values);
            for (std::size_t offset = 0; offset < own.size(); ++offset) {
                if (own[offset].value != values[offset] && std::ranges::count(changed, variable.name) == 0) {
                    changed.push_back(variable.name);
                }
                own[offset].value = values[offset];
            }
        }
    }
    return changed;
}

Parcel changes_between(const sim::Game& game, const Parcel& had, const Parcel& now) {
    Parcel changes{.has_world = now.has_world, .is_erased = now.is_erased};
    for (const auto& [holder, cells] : had.holders) {
        if (holder.owner == ParcelOwner::object && now.has_world && !now.holders.contains(holder)) {
            changes.holders.try_emplace(holder);
        }
    }
    for (const auto& [holder, cells] : now.holders) {
        const auto found = had.holders.find(holder);
        const ParcelCells before = found == had.holders.end() ? ParcelCells() : ParcelCells(found->second);
        if (std::ranges::equal(before, cells)) {
            continue;
        }
        std::vector<sim::SavedCell>& changed = changes.holders[holder];
        for (const ParcelCells own : by_variable(game, cells)) {
            const ParcelCells from(std::ranges::lower_bound(before, own[0].cell, {}, &sim::SavedCell::cell),
                                   before.end());
            if (holder.owner == ParcelOwner::object ||
                !std::ranges::equal(own, from.first(std::min(own.size(), from.size())))) {
                changed.insert(changed.end(), own.begin(), own.end());
            }
        }
    }
    return changes;
}

} // namespace tactus::content
