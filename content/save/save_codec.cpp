#include "content/save/save_codec.h"

#include "content/save/save_values.h"
#include "content/save/values.h"
#include "sim/save.h"

#include <algorithm>

namespace tactus::content {
namespace {

/// Brings a saved value up to date with its owner's cells.
class ValueWriter {
public:
    ValueWriter(const LoadedGame& game, std::span<const sim::Cell> before, std::span<const sim::Cell> now)
        : game_(game), before_(before), now_(now) {}

    /// Whether write() has replaced a list or a string that had more in it than the game could read.
    bool has_dropped() const { return has_dropped_; }

    /// Writes the parts that are missing, or not as they were. `value` is null for one that was not in the record.
    void write(const sim::ValuePlace& place, SaveJson& value) {
        if (!value.is_null() && (place.is_bit() ? place.get(before_) == place.get(now_)
                                                : std::ranges::equal(place.in(before_), place.in(now_)))) {
            return;
        }
        if (place.kind() == sim::ValueKind::list || place.kind() == sim::ValueKind::string) {
            // A list's elements move, so nothing in them can be kept in its place.
            scratch_.resize(now_.size());
            has_dropped_ =
                has_dropped_ || (!value.is_null() && read_value(game_, place, value, scratch_) != Fit::whole);
            value = place.has_parts() ? SaveJson::array() : SaveJson();
        }
        if (place.has_elements()) {
            write_elements(place, value);
        } else if (value.is_array()) {
            write(place, value[0]);
        } else if (place.has_parts()) {
            write_by_key(place, keys_of(place), value);
        } else {
            value = leaf_json(place, now_);
        }
    }

private:
    void write_by_key(const sim::ValuePlace& place, const Names& keys, SaveJson& value) {
        if (!value.is_object()) {
            value = SaveJson::object();
        }
        for (std::uint32_t index = 0; index < place.room(); ++index) {
            write(place.part(index), value[std::string(keys[index])]);
        }
    }

    void write_elements(const sim::ValuePlace& place, SaveJson& value) {
        if (const sim::EnumDef* indices = index_enum_of(place, value)) {
            return write_by_key(place, names_of(indices->members), value);
        }
        if (is_bit_row(place) && (value.is_null() ? place.room() > sim::bits_in_cell : is_bit_text(value))) {
            std::string bits = value.is_null() ? "" : value.get<std::string>();
            bits.resize(std::max<std::size_t>(bits.size(), place.room()));
            for (std::uint32_t index = 0; index < place.room(); ++index) {
                bits[index] = place.part(index).get(now_) != 0 ? '1' : '0';
            }
            value = std::move(bits);
            return;
        }
        if (!value.is_array()) {
            value = value.is_null() ? SaveJson::array() : SaveJson::array({std::move(value)});
        }
        for (std::uint32_t index = 0, count = place.count(now_); index < count; ++index) {
            write(place.part(index), value[index]);
        }
    }

    const LoadedGame& game_;
    std::span<const sim::Cell> before_;
    std::span<const sim::Cell> now_;
    std::vector<sim::Cell> scratch_;
    bool has_dropped_ = false;
};

SaveJson values_of(const SaveRecord& record) {
    return record.values.empty() ? SaveJson::object() : SaveJson::parse(record.values);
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
            read_value(game, {game.logic, variable}, values[variable.name], all);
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
    const std::vector<sim::Cell> first = first_cells(game.logic, holder);
    std::vector<sim::Cell> before = first;
    std::vector<bool> is_readable;
    for (const sim::Variable& variable : variables) {
        is_readable.push_back(!variable.is_saved || !values.contains(variable.name) ||
                              read_value(game, {game.logic, variable}, values[variable.name], before) == Fit::whole);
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
        const sim::ValuePlace place(game.logic, variable);
        if (!variable.is_saved) {
            continue;
        }
        if (is_object && is_readable[index] && std::ranges::equal(place.in(now), place.in(first))) {
            values.erase(variable.name); // So that it follows its map.
            continue;
        }
        SaveJson old = is_readable[index] ? SaveJson() : values[variable.name];
        ValueWriter writer(game, before, now);
        writer.write(place, values[variable.name]);
        if (writer.has_dropped()) {
            values[spare_key(values, variable.name)] = std::move(old);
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
