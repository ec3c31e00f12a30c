#include "net/state/generated_rows.h"

#include "sim/world/generated.h"

#include <algorithm>

namespace tactus::net {
namespace {

constexpr std::size_t bytes_per_row = 8 * (generated_cell::count - generated_cell::first_bytes);

RowId generated_row_id(std::uint16_t level, std::size_t place) {
    return {0, RowKind::generated, level * generated_rows_per_level + static_cast<std::uint32_t>(place)};
}

std::vector<RowPointer> cut_into_rows(const sim::GeneratedLevel& made) {
    std::vector<std::uint8_t> bytes;
    sim::ByteWriter out(bytes);
    sim::write_generated(out, made);
    const std::vector<Cell> head{static_cast<Cell>(made.hash), std::ssize(bytes)};
    bytes.resize((bytes.size() + bytes_per_row - 1) / bytes_per_row * bytes_per_row);
    std::vector<RowPointer> rows;
    for (sim::ByteReader in(bytes); in.remaining() > 0;) {
        Row row{.cells = head};
        while (row.cells.size() < generated_cell::count) {
            row.cells.push_back(static_cast<Cell>(in.u64()));
        }
        row.hash = hash_row(generated_row_id(made.level, rows.size()), 0, row.cells);
        rows.emplace_back(std::move(row));
    }
    return rows;
}

/// Nothing while a row is missing, or is still that of the level's last making.
std::optional<std::vector<std::uint8_t>> join_rows(std::uint16_t level, const Row& first,
                                                   const std::function<const Row*(RowId)>& newest) {
    const auto size = static_cast<std::uint64_t>(first.cells[generated_cell::byte_count]);
    std::vector<std::uint8_t> bytes;
    sim::ByteWriter out(bytes);
    for (std::size_t place = 0; bytes.size() < size; ++place) {
        const Row* row = place < generated_rows_per_level ? newest(generated_row_id(level, place)) : nullptr;
        if (row == nullptr || row->cells[generated_cell::hash] != first.cells[generated_cell::hash]) {
            return std::nullopt;
        }
        for (const Cell cell : std::span(row->cells).subspan(generated_cell::first_bytes)) {
            out.u64(static_cast<std::uint64_t>(cell));
        }
    }
    return bytes;
}

} // namespace

void GeneratedRows::take(const sim::State& world) {
    std::erase_if(levels_, [&](const auto& entry) {
        const sim::GeneratedLevel* made = sim::find_generated(world, entry.first);
        return made == nullptr || entry.second.front()->cells[generated_cell::hash] != static_cast<Cell>(made->hash);
    });
    for (const sim::GeneratedLevel& made : world.generated) {
        if (!levels_.contains(made.level)) {
            levels_[made.level] = cut_into_rows(made);
        }
    }
}

std::span<const RowPointer> GeneratedRows::rows_of(std::uint16_t level) const {
    const auto found = levels_.find(level);
    return found == levels_.end() ? std::span<const RowPointer>() : found->second;
}

Result<void> GeneratedLevels::put(sim::State& world, const sim::Game& game,
                                  const std::function<const Row*(RowId)>& newest) {
    std::erase_if(levels_, [&](const auto& entry) {
        const Row* first = newest(generated_row_id(entry.first, 0));
        return first == nullptr || first->cells[generated_cell::hash] != static_cast<Cell>(entry.second.hash);
    });
    world.generated.clear();
    for (const std::uint16_t level : world.levels) {
        const Row* first = game.levels[level].is_generated ? newest(generated_row_id(level, 0)) : nullptr;
        if (first != nullptr && !levels_.contains(level)) {
            const std::optional<std::vector<std::uint8_t>> bytes = join_rows(level, *first, newest);
            if (!bytes) {
                continue;
            }
            sim::ByteReader in(*bytes);
            Result<sim::GeneratedLevel> made = sim::read_generated(in, game);
            if (!made || made->level != level || static_cast<Cell>(made->hash) != first->cells[generated_cell::hash] ||
                !sim::has_room_for_squares(world, level, made->columns, made->rows)) {
                return Error{"a generated level is damaged"};
            }
            levels_[level] = std::move(made).value();
        }
        if (first != nullptr) {
            world.generated.push_back(levels_[level]);
        }
    }
    return {};
}

} // namespace tactus::net
