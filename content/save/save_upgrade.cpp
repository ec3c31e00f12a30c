#include "content/save/save_upgrade.h"

#include "content/save/save_values.h"
#include "content/text/diagnostics.h"

#include <fmt/format.h>

#include <algorithm>
#include <functional>

namespace tactus::content {
namespace {

/// Ends the key of a value that lost its place to a renamed one.
constexpr std::string_view replaced_mark = " (replaced)";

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
        Names names;
        for (const sim::Variable& variable : variables) {
            names.push_back(variable.is_saved ? std::string_view(variable.name) : "");
        }
        SaveJson values = SaveJson::parse(record.values);
        rename_keys(values, names, owner_, [&](std::size_t index, SaveJson& value) {
            return std::ranges::all_of(elements_in(game_, variables[index], value), [&](const SavedElement& element) {
                return element.index && is_first_value(variables[index], *element.index, *element.value);
            });
        });
        for (auto item = values.begin(); item != values.end(); ++item) {
            if (const std::optional<std::size_t> index = index_of(names, item.key())) {
                upgrade_variable(variables[*index], *item);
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

    bool is_first_value(const sim::Variable& variable, std::size_t index, const SaveJson& value) const {
        const std::size_t width = sim::cells_in(variable.type.kind);
        std::array<sim::Cell, 2> cells{};
        return read_element(loaded_, variable.type, value, cells) &&
               std::ranges::equal(std::span(cells).first(width),
                                  std::span(first_).subspan(variable.cell + index * width, width));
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
            std::string spare = (format_ > 1 ? name : old_name) + std::string(replaced_mark);
            while (table.contains(spare)) {
                spare += replaced_mark;
            }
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

    void upgrade_variable(const sim::Variable& variable, SaveJson& value) {
        const std::string what = owner_ + "." + variable.name;
        if (const sim::EnumDef* indices = index_enum_of(game_, variable, value)) {
            if (!is_by_member(variable.type, value)) {
                name_elements(*indices, value);
            }
            rename_keys(value, names_of(indices->members), what, [&](std::size_t index, const SaveJson& element) {
                return is_first_value(variable, index, element);
            });
        }
        const std::vector<SavedElement> elements = elements_in(game_, variable, value);
        for (const SavedElement& element : elements) {
            if (element.index) {
                upgrade_element(variable.type, what, *element.value);
            } else if (value.is_array()) {
                warn(fmt::format("{} has {} values, but room for {}; the rest are kept, but not used", what,
                                 elements.size(), std::max(variable.length, 1U)));
            } else if (!element.member.ends_with(replaced_mark)) {
                warn(fmt::format("{} has no element '{}'; its value is kept, but not used", what, element.member));
            }
        }
    }

    void upgrade_element(sim::ValueType type, const std::string& what, SaveJson& value) {
        std::array<sim::Cell, 2> cells{};
        if (!read_element(loaded_, type, value, cells)) {
            warn(fmt::format("{} has {}, which is not {}; it starts at its default", what,
                             json_line(value).substr(0, 60), describe(game_, type)));
        } else if (value.is_string() && !cell_names(game_, type, sim::no_index).empty()) {
            SaveJson today = element_json(game_, type, cells);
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
