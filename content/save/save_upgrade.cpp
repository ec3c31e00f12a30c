#include "content/save/save_upgrade.h"

#include "content/save/save_values.h"
#include "content/save/values.h"
#include "content/text/diagnostics.h"

#include <fmt/format.h>

#include <algorithm>
#include <functional>

namespace tactus::content {
namespace {

class Upgrader {
public:
    Upgrader(const LoadedGame& game, std::int64_t format, std::string path)
        : loaded_(game), game_(game.logic), format_(format), path_(std::move(path)) {}

    SaveUpgrade outcome;

    void upgrade(SaveHolder holder, SaveRecord& record) {
        const std::span<const sim::Variable> variables = variables_of(game_, holder);
        if (holder.owner == sim::SavedCell::Owner::object && variables.empty()) {
            warn(fmt::format("no level has the object {}; its values are kept, but not used",
                             holder_label(holder, record.type)));
            return;
        }
        has_changed_ = false;
        owner_ = holder_name(game_, holder);
        first_ = first_cells(game_, holder);
        scratch_ = first_;
        Names names;
        for (const sim::Variable& variable : variables) {
            names.push_back(variable.is_saved ? std::string_view(variable.name) : "");
        }
        SaveJson values = SaveJson::parse(record.values);
        rename_keys(values, names, owner_, [&](std::size_t index, SaveJson& value) {
            return is_first_value({game_, variables[index]}, value);
        });
        for (auto item = values.begin(); item != values.end(); ++item) {
            if (const std::optional<std::size_t> index = index_of(names, item.key())) {
                upgrade_value({game_, variables[*index]}, owner_ + "." + item.key(), *item, false);
            } else if (!item.key().ends_with(replaced_mark)) {
                warn(fmt::format("the game does not save {}.{}; its value is kept, but not used", owner_, item.key()));
            }
        }
        if (has_changed_) {
            record.values = json_line(values);
            outcome.has_changed = true;
        }
    }

private:
    using IsFirstValue = std::function<bool(std::size_t index, SaveJson& value)>;

    void warn(const std::string& message) {
        constexpr std::size_t max_warnings = 20;
        std::vector<std::string>& warnings = outcome.warnings;
        const std::string line =
            printable(path_ + ": " + (warnings.size() < max_warnings ? message : "there is more of the same"));
        if (warnings.size() <= max_warnings && std::ranges::count(warnings, line) == 0) {
            warnings.push_back(line);
        }
    }

    bool is_first_value(const sim::ValuePlace& place, SaveJson& value) {
        std::ranges::copy(place.in(first_), place.to_change_in(scratch_).begin());
        return read_value(loaded_, place, value, scratch_) == Fit::whole &&
               std::ranges::equal(place.in(scratch_), place.in(first_));
    }

    /// Gives a table's keys their names of today. A value that is under the new name already was made by a run that did
    /// not yet know of the renaming, so it gives way. Format 1 let it win, and its players may have built on it since:
    /// there it gives way only if it is still the first value.
    void rename_keys(SaveJson& table, const Names& names, const std::string& what, const IsFirstValue& is_first) {
        std::vector<std::pair<std::string, std::size_t>> moves;
        for (auto item = table.begin(); item != table.end() && !loaded_.settings.renamed.empty(); ++item) {
            const std::optional<std::size_t> index = find_renamed(loaded_.settings, names, item.key());
            if (index && names[*index] != item.key()) {
                moves.emplace_back(item.key(), *index);
            }
        }
        for (const auto& [old_name, index] : moves) {
            const std::string name(names[index]);
            SaveJson value = std::move(table[old_name]);
            table.erase(old_name);
            has_changed_ = true;
            if (!table.contains(name) || is_first(index, table[name])) {
                table[name] = std::move(value);
                continue;
            }
            if (format_ > 1) {
                std::swap(table[name], value);
            }
            const std::string spare = spare_key(table, format_ > 1 ? name : old_name);
            warn(fmt::format("{} has values under both '{}' and '{}'; the one that is not used is kept as '{}'", what,
                             old_name, name, spare));
            table[spare] = std::move(value);
        }
    }

    /// Elements past the last member go by their positions.
    void name_elements(const sim::EnumDef& indices, SaveJson& value) {
        SaveJson list = value.is_array() ? std::move(value) : SaveJson::array({std::move(value)});
        value = SaveJson::object();
        for (std::size_t index = 0; index < list.size(); ++index) {
            value[index < indices.members.size() ? indices.members[index] : std::to_string(index)] =
                std::move(list[index]);
        }
        has_changed_ = true;
    }

    /// For an array of bools that has become one of something else.
    void spell_out_bits(SaveJson& value) {
        const auto bits = value.get<std::string>();
        value = SaveJson::array();
        for (const char bit : bits) {
            value.push_back(bit == '1');
        }
        has_changed_ = true;
    }

    void warn_of_surplus(const std::string& what, std::size_t count, std::uint32_t room) {
        warn(fmt::format("{} has {} values, but room for {}; the rest are kept, but not used", what, count, room));
    }

    void upgrade_value(const sim::ValuePlace& place, const std::string& what, SaveJson& value, bool is_in_list) {
        if (is_leaf(place, value)) {
            return upgrade_leaf(place, what, value, is_in_list);
        }
        if (is_bit_text(value) && is_bit_row(place)) {
            if (const std::size_t count = value.get_ref<const std::string&>().size(); count > place.room()) {
                warn_of_surplus(what, count, place.room());
            }
            return;
        }
        if (is_bit_text(value) && place.part(0).kind() != sim::ValueKind::string && !place.part(0).has_elements()) {
            spell_out_bits(value);
        }
        const sim::EnumDef* indices = index_enum_of(place, value);
        if (indices != nullptr && !is_by_member(place, value)) {
            name_elements(*indices, value);
        }
        if (const Names keys = indices != nullptr ? names_of(indices->members) : keys_of(place);
            !keys.empty() && value.is_object()) {
            rename_keys(value, keys, what, [&](std::size_t index, SaveJson& part) {
                return is_first_value(place.part(static_cast<std::uint32_t>(index)), part);
            });
        }
        const bool is_struct = place.kind() == sim::ValueKind::structure && value.is_object();
        const std::vector<SavedPart> parts = parts_in(place, value);
        for (const SavedPart& part : parts) {
            if (part.place) {
                upgrade_value(*part.place, is_struct ? what + "." + part.key : what, *part.value,
                              is_in_list || place.kind() == sim::ValueKind::list);
            } else if (value.is_array()) {
                warn_of_surplus(what, parts.size(), place.has_elements() ? place.room() : 1);
            } else if (!part.key.ends_with(replaced_mark)) {
                warn(fmt::format("{} has no {} '{}'; its value is kept, but not used", what,
                                 is_struct ? "field" : "element", part.key));
            }
        }
    }

    void upgrade_leaf(const sim::ValuePlace& place, const std::string& what, SaveJson& value, bool is_in_list) {
        const Fit fit = read_value(loaded_, place, value, scratch_);
        if (fit != Fit::whole && place.kind() == sim::ValueKind::string && value.is_string()) {
            warn(fmt::format("{} has room for {} characters; the rest are kept, but not used", what, place.room()));
        } else if (fit != Fit::whole) {
            const bool is_left_out = is_in_list && fit == Fit::lacks_name;
            warn(fmt::format(
                "{} has {}, which is not {}; {}", what, json_line(value).substr(0, 60), describe(game_, place.type()),
                is_left_out ? "its element of the list is kept, but not used" : "it starts at its default"));
        } else if (value.is_string() && !cell_names(game_, place.type(), sim::no_index).empty()) {
            SaveJson today = leaf_json(place, scratch_);
            has_changed_ = has_changed_ || today != value;
            value = std::move(today);
        }
    }

    const LoadedGame& loaded_;
    const sim::Game& game_;
    std::int64_t format_;
    std::string path_;

    // Of the record in hand.
    std::string owner_;
    std::vector<sim::Cell> first_;
    std::vector<sim::Cell> scratch_;
    bool has_changed_ = false;
};

} // namespace

std::vector<std::string> names_of_game(const LoadedGame& game) {
    std::vector<std::string> names{game.logic.name};
    for (std::size_t index = 0; index < names.size(); ++index) {
        for (const Settings::Renaming& renaming : game.settings.renamed) {
            if (renaming.to == names[index] && std::ranges::count(names, renaming.from) == 0) {
                names.push_back(renaming.from);
            }
        }
    }
    return names;
}

Result<SaveUpgrade> upgrade_save(SaveDocument& document, const LoadedGame& game, const std::filesystem::path& path) {
    const std::string& name = game.logic.name;
    if (std::ranges::count(names_of_game(game), document.game) == 0) {
        return Error{printable(fmt::format("{}: the save is of the game '{}', not '{}'; if the game has only changed "
                                           "its name, list that in [save.renamed]",
                                           path.string(), document.game, name))};
    }
    Upgrader upgrader(game, document.format, path.string());
    for (auto& [holder, record] : document.records) {
        upgrader.upgrade(holder, record);
    }
    upgrader.outcome.has_changed = upgrader.outcome.has_changed || document.game != name;
    document.format = save_format;
    document.game = name;
    return std::move(upgrader.outcome);
}

} // namespace tactus::content
