#include "sim/game/composite.h"
#include "sim/prepare/steps.h"

#include <algorithm>
#include <optional>

namespace tactus::sim {
namespace {

/// The cells that its description comes to. Its parts are known to be sound.
std::optional<std::uint64_t> described_cells(const Game& game, const Composite& whole) {
    if (whole.kind == ValueKind::structure) {
        std::uint64_t next = 0;
        for (const Composite::Member& field : whole.fields) {
            if (field.cell != next) {
                return std::nullopt;
            }
            next += cells_in(game, field.type);
        }
        return whole.initial.size() == next ? std::optional(next) : std::nullopt;
    }
    if (whole.length == 0 || !whole.fields.empty()) {
        return std::nullopt;
    }
    if (whole.kind == ValueKind::string) {
        return whole.length <= limits::string_length ? std::optional(cells_in_string(whole.length)) : std::nullopt;
    }
    if (whole.is_packed()) {
        return (std::uint64_t{whole.length} + bits_in_cell - 1) / bits_in_cell;
    }
    return (whole.kind == ValueKind::list ? 1U : 0U) + std::uint64_t{whole.length} * cells_in(game, whole.element);
}

} // namespace

void verify_composites(const Game& game, Verdict& verdict) {
    verdict.about("game", game.name);
    std::vector<std::uint32_t> depths;
    for (const Composite& whole : game.composites) {
        std::uint32_t depth = 1;
        bool is_sound = is_composite(whole.kind) && whole.kind <= ValueKind::string;
        const auto look_at = [&](ValueType part) {
            is_sound = is_sound && is_valid(game, part) && (!is_composite(part.kind) || part.detail < depths.size());
            if (is_sound && is_composite(part.kind)) {
                depth = std::max(depth, depths[part.detail] + 1);
            }
        };
        for (const Composite::Member& field : whole.fields) {
            look_at(field.type);
        }
        if (whole.kind == ValueKind::array || whole.kind == ValueKind::list) {
            look_at(whole.element);
        }
        const bool is_indexed_well =
            whole.index_enum == no_index || (whole.kind == ValueKind::array && whole.index_enum < game.enums.size() &&
                                             whole.length == game.enums[whole.index_enum].members.size());
        if (!verdict.require(is_sound && is_indexed_well && depth <= limits::composite_depth && whole.cells >= 1 &&
                                 whole.cells <= limits::cells_per_owner &&
                                 described_cells(game, whole) == std::uint64_t{whole.cells},
                             "has a damaged struct, array, list or string type")) {
            return;
        }
        depths.push_back(depth);
    }
}

} // namespace tactus::sim
