#include "content/save/save_text.h"

#include "base/parse_number.h"
#include "content/game/names.h"
#include "content/save/values.h"
#include "content/text/decimal.h"
#include "content/tree/tree.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <limits>
#include <map>
#include <set>
#include <utility>

namespace tactus::content {
namespace {

namespace fs = std::filesystem;
using Json = nlohmann::json;
using Owner = sim::SavedCell::Owner;
using sim::Cell;
using sim::ValueKind;

constexpr std::size_t max_warnings = 20;
constexpr std::size_t key_digits = 16;

std::string dumped(const Json& value, int indent = -1) {
    return value.dump(indent, ' ', false, Json::error_handler_t::replace);
}

std::optional<std::uint64_t> player_key(std::string_view label) {
    const std::optional<std::uint64_t> key = parse_number<std::uint64_t>(label);
    return key && std::to_string(*key) == label ? key : std::nullopt;
}

/// The type before the # is only for people.
std::optional<std::uint64_t> object_key(std::string_view label) {
    const std::string_view digits = label.substr(label.rfind('#') + 1);
    return digits.size() == key_digits ? parse_number<std::uint64_t>(digits, 16) : std::nullopt;
}

void check_repeats(tree::Node node) {
    std::set<std::string_view> keys;
    for (const tree::Node child : node) {
        if (node.kind() == tree::Kind::object && !keys.insert(child.key()).second) {
            child.error(fmt::format("'{}' is there twice", child.key()));
        }
        check_repeats(child);
    }
}

bool check_table(tree::Node node) {
    if (node && node.kind() != tree::Kind::object) {
        node.expected("an object");
    }
    return node.kind() == tree::Kind::object;
}

void check_owners(tree::Node section, std::optional<std::uint64_t> (*key_of)(std::string_view), std::string_view form) {
    if (!check_table(section)) {
        return;
    }
    std::set<std::uint64_t> keys;
    for (const tree::Node owner : section) {
        const std::optional<std::uint64_t> key = key_of(owner.key());
        if (!key) {
            owner.error(fmt::format("'{}' is not {}", owner.key(), form));
        } else if (!keys.insert(*key).second) {
            owner.error(fmt::format("'{}' is there twice", owner.key()));
        }
        check_table(owner);
    }
}

/// Checks all of a save that does not depend on the game.
Result<Json> parse_document(const fs::path& path, std::string bytes) {
    Diagnostics problems;
    const auto damaged = [&] {
        const Diagnostic& first = problems.all().front();
        return Error{printable(fmt::format("{}: the save is damaged: {}", to_string(first.where), first.message))};
    };
    if (bytes.find_first_not_of(" \t\r\n") == std::string::npos) {
        problems.error({path.string()}, "it is empty");
        return damaged();
    }
    std::optional<SourceText> source = decode_text(path.string(), std::move(bytes), problems);
    if (!source) {
        return damaged();
    }
    tree::Tree file{std::move(*source), &problems};
    if (!tree::parse_json(file)) {
        return damaged();
    }
    const tree::Node root = file.root();
    if (root["format"].kind() != tree::Kind::number || root["game"].kind() != tree::Kind::string) {
        return Error{printable(path.string()) + ": this is not a save: it needs a 'format' number and a 'game' name"};
    }
    const std::int64_t format = root["format"].wide_integer(1, std::numeric_limits<std::int64_t>::max(), 1);
    if (format > SaveText::format) {
        return Error{fmt::format("{}: the save has format {}, but this Tactus reads only up to {}; update Tactus",
                                 printable(path.string()), format, SaveText::format)};
    }
    check_repeats(root);
    check_table(root["world"]);
    check_owners(root["players"], player_key, "a player's identity, which is a whole number");
    check_owners(root["objects"], object_key, "an object's key, which is its type, # and 16 hexadecimal digits");
    Json document = Json::parse(file.source.text(), nullptr, false);
    if (document.is_discarded()) {
        problems.error({path.string()}, "broken JSON");
    }
    if (problems.has_errors()) {
        return damaged();
    }
    return document;
}

/// Any number, and a bool as 0 or 1.
std::optional<sim::Fixed> number_of(const Json& value) {
    if (value.is_boolean()) {
        return sim::Fixed::from_int(value.get<bool>() ? 1 : 0);
    }
    return parse_fixed(value.is_string() ? value.get<std::string>() : dumped(value));
}

/// A number that JSON's readers would round is a string.
Json fixed_json(Cell cell) {
    const std::string text = to_string(sim::Fixed{cell});
    const Json number = Json::parse(text);
    return number_of(number) == sim::Fixed{cell} ? number : Json(text);
}

} // namespace

class SaveText::Translator {
public:
    explicit Translator(const LoadedGame& game) : game_(game.logic), renamed_(game.settings.renamed) {}

    Result<SaveContents> read(const fs::path& path, std::string bytes) {
        Result<Json> document = parse_document(path, std::move(bytes));
        if (!document) {
            return document.error();
        }
        path_ = path.string();
        unknown_ = std::move(*document);
        const auto name = unknown_["game"].get<std::string>();
        if (!through_renamings(name, [&](const std::string& it) { return it == game_.name; })) {
            return Error{printable(fmt::format("{}: the save is of the game '{}', not '{}'; if the game has only "
                                               "changed its name, list that in [save.renamed]",
                                               path_, name, game_.name))};
        }
        read_owner({Owner::world, 0}, take("world"));
        const Json players = take("players");
        for (const auto& [label, values] : players.items()) {
            read_owner({Owner::player, player_key(label).value_or(0)}, values);
        }
        const Json objects = take("objects");
        for (const auto& [label, values] : objects.items()) {
            if (const std::uint64_t key = object_key(label).value_or(0);
                sim::find_saved_object(game_, key) != nullptr) {
                read_owner({Owner::object, key}, values);
            } else {
                unknown_["objects"][label] = values;
                warn(fmt::format("no level has the object {}; its values are kept, but not used", label));
            }
        }

        // A world would drop them all, and the next write would make that final.
        const auto count = std::ranges::count_if(contents_.cells,
                                                 [](const sim::SavedCell& cell) { return cell.owner != Owner::world; });
        if (std::cmp_greater(count, sim::limits::saved_cells)) {
            return Error{fmt::format("{}: the save holds {} values of players and objects; the limit is {}",
                                     printable(path_), count, sim::limits::saved_cells)};
        }
        std::ranges::sort(contents_.cells);
        return std::move(contents_);
    }

    std::string write(std::span<const sim::SavedCell> cells) {
        Json document = unknown_;
        document["format"] = format;
        document["game"] = game_.name;
        // An object's variable is left out of `cells` while it is as its map has it.
        for (const auto& [place, unread] : unread_) {
            const auto& [holder, variable] = place;
            const sim::Variable& known = *sim::saved_variable(game_, {holder.owner, holder.key, variable});
            if (holder.owner == Owner::object && !unread.empty()) {
                table_of(document, holder)[known.name] = value_json(known, initial_cells(holder, known), unread);
            }
        }
        while (!cells.empty()) {
            const sim::Variable* variable = sim::saved_variable(game_, cells.front());
            TACTUS_ASSERT(variable != nullptr);
            const Holder holder{cells.front().owner, cells.front().key};
            const std::vector<Cell> initial = initial_cells(holder, *variable);
            std::vector<Cell> values = initial;
            while (!cells.empty() && Holder{cells.front().owner, cells.front().key} == holder &&
                   cells.front().cell - variable->cell < values.size()) {
                values[cells.front().cell - variable->cell] = cells.front().value;
                cells = cells.subspan(1);
            }
            table_of(document, holder)[variable->name] =
                value_json(*variable, values, still_unread(holder, *variable, values, initial));
        }
        return dumped(document, 2) + "\n";
    }

private:
    struct Holder {
        Owner owner = Owner::world;
        std::uint64_t key = 0;
        friend auto operator<=>(const Holder&, const Holder&) = default;
    };
    /// By index, the elements of a variable that could not be read or lie past its end.
    using Unread = std::map<std::size_t, Json>;

    Json take(const char* section) {
        Json values = std::move(unknown_[section]);
        unknown_.erase(section);
        return values;
    }

    void warn(const std::string& message) {
        std::vector<std::string>& warnings = contents_.warnings;
        const std::string line =
            printable(path_ + ": " + (warnings.size() < max_warnings ? message : "there is more of the same"));
        if (warnings.size() <= max_warnings && std::ranges::count(warnings, line) == 0) {
            warnings.push_back(line);
        }
    }

    /// What `find` gives for a name, or else for the first of its later names for which it gives anything.
    template <typename Find>
    std::invoke_result_t<Find, std::string> through_renamings(std::string name, const Find& find) const {
        for (std::size_t step = 0; step < renamed_.size() && !find(name); ++step) {
            const auto renaming = std::ranges::find(renamed_, name, &Settings::Renaming::from);
            if (renaming == renamed_.end()) {
                break;
            }
            name = renaming->to;
        }
        return find(name);
    }

    const sim::Placement& placement_of(std::uint64_t key) const {
        const sim::Birthplace& place = *sim::find_saved_object(game_, key);
        return game_.levels[place.level].placements[place.placement];
    }

    const std::vector<sim::Variable>& variables_of(Holder holder) const {
        if (holder.owner == Owner::object) {
            return game_.types[placement_of(holder.key).type].variables;
        }
        return holder.owner == Owner::world ? game_.world_variables : game_.player_variables;
    }

    std::vector<Cell> initial_cells(Holder holder, const sim::Variable& variable) const {
        const auto cut = [&](const std::vector<Cell>& all) {
            const auto own = std::span(all).subspan(variable.cell, variable.cells());
            return std::vector(own.begin(), own.end());
        };
        if (holder.owner != Owner::object) {
            return cut(holder.owner == Owner::world ? game_.world_cells : game_.player_cells);
        }
        const sim::Placement& placement = placement_of(holder.key);
        std::vector<Cell> cells = cut(game_.types[placement.type].initial_cells);
        for (const sim::Placement::Setting& setting : placement.settings) {
            if (setting.cell - variable.cell < cells.size()) {
                cells[setting.cell - variable.cell] = setting.value;
            }
        }
        return cells;
    }

    /// As a script would name it.
    std::string owner_name(Holder holder) const {
        if (holder.owner == Owner::object) {
            return game_.types[placement_of(holder.key).type].name;
        }
        return holder.owner == Owner::world ? "world" : "player";
    }

    Json& table_of(Json& document, Holder holder) const {
        if (holder.owner == Owner::object) {
            return document["objects"][fmt::format("{}#{:016x}", owner_name(holder), holder.key)];
        }
        return holder.owner == Owner::world ? document["world"] : document["players"][std::to_string(holder.key)];
    }

    void read_owner(Holder holder, const Json& values) {
        const std::vector<sim::Variable>& variables = variables_of(holder);
        std::set<const sim::Variable*> taken;
        for (const auto& [name, value] : values.items()) {
            const sim::Variable* variable = through_renamings(name, [&](const std::string& it) {
                const auto found = std::ranges::find(variables, it, &sim::Variable::name);
                return found != variables.end() && found->is_saved ? &*found : nullptr;
            });
            // A value under today's name wins over one under an old name.
            if (variable != nullptr && (variable->name == name || !values.contains(variable->name)) &&
                taken.insert(variable).second) {
                read_variable(holder, *variable, value);
            } else {
                table_of(unknown_, holder)[name] = value;
                warn(fmt::format("the game does not save {}.{}; its value is kept, but not used", owner_name(holder),
                                 name));
            }
        }
    }

    void read_variable(Holder holder, const sim::Variable& variable, const Json& value) {
        const std::size_t width = sim::cells_in(variable.type.kind);
        const std::string name = owner_name(holder) + "." + variable.name;
        const Json elements = value.is_array() ? value : Json::array({value});
        std::vector<Cell> cells = initial_cells(holder, variable);
        const std::size_t length = cells.size() / width;
        for (std::size_t index = 0; index < elements.size(); ++index) {
            const Json& element = elements[index];
            if (index < length &&
                read_element(variable.type, element, std::span(cells).subspan(index * width, width))) {
                continue;
            }
            unread_[{holder, variable.cell}][index] = element;
            warn(index < length ? fmt::format("{} has {}, which is not {}; it starts at its default", name,
                                              dumped(element).substr(0, 60), describe(game_, variable.type))
                                : fmt::format("{} has {} values, but room for {}; the rest are kept, but not used",
                                              name, elements.size(), length));
        }
        for (std::uint32_t offset = 0; offset < cells.size(); ++offset) {
            contents_.cells.push_back({holder.owner, holder.key, variable.cell + offset, cells[offset]});
        }
    }

    /// Changes nothing if it fails.
    bool read_element(sim::ValueType type, const Json& value, std::span<Cell> cells) const {
        if (type.kind != ValueKind::vector) {
            const std::optional<Cell> cell = read_cell(type, value);
            cells[0] = cell.value_or(cells[0]);
            return cell.has_value();
        }
        const std::optional<sim::Fixed> x = value.contains("x") ? number_of(value["x"]) : std::nullopt;
        const std::optional<sim::Fixed> y = value.contains("y") ? number_of(value["y"]) : std::nullopt;
        if (x && y) {
            cells[0] = x->raw;
            cells[1] = y->raw;
        }
        return x && y;
    }

    std::optional<Cell> read_cell(sim::ValueType type, const Json& value) const {
        if (type.kind == ValueKind::integer && value.is_number_integer()) {
            return parse_integer(dumped(value));
        }
        if (type.kind == ValueKind::integer || type.kind == ValueKind::fixed || type.kind == ValueKind::boolean) {
            const std::optional<sim::Fixed> number = number_of(value);
            if (!number) {
                return std::nullopt;
            }
            if (type.kind == ValueKind::boolean) {
                return number->raw != 0 ? 1 : 0;
            }
            return type.kind == ValueKind::fixed ? number->raw : number->floor();
        }
        if (!value.is_string()) {
            return std::nullopt;
        }
        const Result<Cell> cell = through_renamings(value.get<std::string>(),
                                                    [&](const std::string& it) { return parse_cell(game_, type, it); });
        return cell ? std::optional(*cell) : std::nullopt;
    }

    /// An element that could not be read stays in the file until the game gives it a value of its own.
    Unread still_unread(Holder holder, const sim::Variable& variable, std::span<const Cell> values,
                        std::span<const Cell> initial) {
        const auto found = unread_.find({holder, variable.cell});
        if (found == unread_.end()) {
            return {};
        }
        for (std::size_t offset = 0; offset < values.size(); ++offset) {
            if (values[offset] != initial[offset]) {
                found->second.erase(offset / sim::cells_in(variable.type.kind));
            }
        }
        return found->second;
    }

    Json element_json(sim::ValueType type, std::span<const Cell> cells) const {
        switch (type.kind) {
        case ValueKind::integer:
            return cells[0];
        case ValueKind::boolean:
            return cells[0] != 0;
        case ValueKind::fixed:
            return fixed_json(cells[0]);
        case ValueKind::vector:
            return {{"x", fixed_json(cells[0])}, {"y", fixed_json(cells[1])}};
        default:
            return cell_text(game_, type, cells[0]);
        }
    }

    Json value_json(const sim::Variable& variable, std::span<const Cell> cells, const Unread& unread) const {
        Json elements = Json::array();
        for (; !cells.empty(); cells = cells.subspan(sim::cells_in(variable.type.kind))) {
            elements.push_back(element_json(variable.type, cells));
        }
        for (const auto& [index, element] : unread) {
            elements[index] = element;
        }
        return variable.length == 0 && elements.size() == 1 && !elements[0].is_array() ? elements[0] : elements;
    }

    const sim::Game& game_;
    const std::vector<Settings::Renaming>& renamed_;
    std::string path_;
    SaveContents contents_;
    Json unknown_ = Json::object();                             ///< The file, less the variables that the game has.
    std::map<std::pair<Holder, std::uint32_t>, Unread> unread_; ///< By a variable's first cell.
};

SaveText::SaveText(const LoadedGame& game) : translator_(std::make_unique<Translator>(game)) {}

SaveText::~SaveText() = default;

Result<SaveContents> SaveText::read(const fs::path& path, std::string bytes) {
    return translator_->read(path, std::move(bytes));
}

std::string SaveText::write(std::span<const sim::SavedCell> cells) {
    return translator_->write(cells);
}

} // namespace tactus::content
