#include "content/save/save_codec.h"

#include "content/save/save_values.h"
#include "sim/save.h"

#include <algorithm>

namespace tactus::content {
namespace {

/// Reads into the variable's own cells. False if any of the value has no place there.
bool read_variable(const LoadedGame& game, const sim::Variable& variable, SaveJson& value, std::span<sim::Cell> cells) {
    const std::size_t width = sim::cells_in(variable.type.kind);
    bool is_whole = true;
    for (const SavedElement& element : elements_in(game.logic, variable, value)) {
        is_whole &= element.index &&
                    read_element(game, variable.type, *element.value, cells.subspan(*element.index * width, width));
    }
    return is_whole;
}

/// Writes the elements that are missing, or not as they were `before`. `value` is null for a variable that was not in
/// the record.
void write_variable(const sim::Game& game, const sim::Variable& variable, std::span<const sim::Cell> before,
                    std::span<const sim::Cell> now, SaveJson& value) {
    const std::size_t width = sim::cells_in(variable.type.kind);
    const sim::EnumDef* indices = index_enum_of(game, variable, value);
    if (variable.length == 0 && !value.is_array()) {
        value = element_json(game, variable.type, now);
        return;
    }
    if (indices == nullptr && !value.is_array()) {
        value = value.is_null() ? SaveJson::array() : SaveJson::array({std::move(value)});
    }
    for (std::size_t index = 0; index < now.size() / width; ++index) {
        const std::span<const sim::Cell> cells = now.subspan(index * width, width);
        const bool differs = !std::ranges::equal(cells, before.subspan(index * width, width));
        if (indices != nullptr && (differs || !value.contains(indices->members[index]))) {
            value[indices->members[index]] = element_json(game, variable.type, cells);
        } else if (indices == nullptr && (differs || index >= value.size())) {
            value[index] = element_json(game, variable.type, cells);
        }
    }
}

SaveJson values_of(const SaveRecord& record) {
    return record.values.empty() ? SaveJson::object() : SaveJson::parse(record.values);
}

std::span<sim::Cell> cells_of_variable(std::vector<sim::Cell>& all, const sim::Variable& variable) {
    return std::span(all).subspan(variable.cell, variable.cells());
}

} // namespace

void read_record(const LoadedGame& game, SaveHolder holder, const SaveRecord& record,
                 std::vector<sim::SavedCell>& cells) {
    const std::span<const sim::Variable> variables = variables_of(game.logic, holder);
    if (variables.empty() || record.values.empty()) {
        return;
    }
    SaveJson values = values_of(record);
    std::vector<sim::Cell> all = first_cells(game.logic, holder);
    for (const sim::Variable& variable : variables) {
        if (variable.is_saved && values.contains(variable.name)) {
            read_variable(game, variable, values[variable.name], cells_of_variable(all, variable));
            for (std::uint32_t cell = variable.cell; cell < variable.cell + variable.cells(); ++cell) {
                cells.push_back({holder.owner, holder.key, cell, all[cell]});
            }
        }
    }
}

SaveRecord update_record(const LoadedGame& game, SaveHolder holder, const SaveRecord& record,
                         std::span<const sim::SavedCell> cells, bool is_forced) {
    const bool is_object = holder.owner == sim::SavedCell::Owner::object;
    const std::span<const sim::Variable> variables = variables_of(game.logic, holder);
    SaveJson values = values_of(record);
    std::vector<sim::Cell> first = first_cells(game.logic, holder);
    std::vector<sim::Cell> before = first;
    std::vector<bool> is_readable;
    for (const sim::Variable& variable : variables) {
        is_readable.push_back(
            !variable.is_saved || !values.contains(variable.name) ||
            read_variable(game, variable, values[variable.name], cells_of_variable(before, variable)));
    }
    std::vector<sim::Cell> now = is_object ? first : before;
    for (const sim::SavedCell& cell : cells) {
        now[cell.cell] = cell.value;
    }
    if (now == before && !is_forced) {
        return record;
    }
    for (std::size_t index = 0; index < variables.size(); ++index) {
        const sim::Variable& variable = variables[index];
        const std::span<sim::Cell> own_before = cells_of_variable(before, variable);
        const std::span<sim::Cell> own_now = cells_of_variable(now, variable);
        if (!variable.is_saved) {
            continue;
        }
        if (is_object && is_readable[index] && std::ranges::equal(own_now, cells_of_variable(first, variable))) {
            values.erase(variable.name); // So that it follows its map.
        } else if (!std::ranges::equal(own_now, own_before) || !values.contains(variable.name)) {
            write_variable(game.logic, variable, own_before, own_now, values[variable.name]);
        }
    }
    if (values.empty()) {
        return {};
    }
    return {json_line(values), is_object ? holder_name(game.logic, holder) : ""};
}

std::map<SaveHolder, std::span<const sim::SavedCell>> by_holder(std::span<const sim::SavedCell> cells) {
    const auto holder_of = [](const sim::SavedCell& cell) { return SaveHolder{cell.owner, cell.key}; };
    std::map<SaveHolder, std::span<const sim::SavedCell>> holders;
    while (!cells.empty()) {
        const std::span<const sim::SavedCell> own = std::ranges::equal_range(cells, holder_of(cells[0]), {}, holder_of);
        holders.emplace(holder_of(cells[0]), own);
        cells = cells.subspan(own.size());
    }
    return holders;
}

SaveDocument document_of(const LoadedGame& game, std::vector<sim::SavedCell> cells) {
    std::erase_if(cells, [&](const sim::SavedCell& cell) { return sim::saved_variable(game.logic, cell) == nullptr; });
    std::ranges::sort(cells);
    SaveDocument document{.game = game.logic.name};
    for (const auto& [holder, own] : by_holder(cells)) {
        document.apply({{holder, update_record(game, holder, {}, own, true)}});
    }
    return document;
}

} // namespace tactus::content
