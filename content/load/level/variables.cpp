#include "content/load/level/variables.h"

#include "content/game/names.h"
#include "content/save/values.h"
#include "content/text/decimal.h"
#include "content/text/suggest.h"
#include "content/text/unicode.h"

#include <fmt/format.h>

#include <algorithm>
#include <functional>

namespace tactus::content {
namespace {

using Type = map::Property::Type;
using sim::Cell;
using sim::ValueKind;

std::string describe_value(const map::Property& property) {
    switch (property.type) {
    case Type::object:
        return "a reference to an object";
    case Type::point:
        return "a point";
    case Type::group:
        return "a class";
    case Type::list:
        return "a list";
    case Type::string:
    case Type::file:
        return fmt::format("'{}'", property.text);
    default:
        return property.text;
    }
}

/// Tiled's properties are strings unless the maker chooses otherwise, so digits in a string count.
std::optional<sim::Fixed> number_in(const map::Property& property) {
    if (property.type == Type::number || (property.is_numbered && !parse_fixed(property.text))) {
        return property.number;
    }
    return property.type == Type::integer || property.type == Type::string ? parse_fixed(property.text) : std::nullopt;
}

std::optional<Cell> integer_in(const map::Property& property) {
    if (property.type == Type::integer || property.type == Type::color) {
        return property.integer;
    }
    const std::optional<sim::Fixed> number = number_in(property);
    return number && number->floor() == number->ceil() ? std::optional(number->floor()) : std::nullopt;
}

/// A type of variable that can take a property.
std::string variable_type_for(const map::Property& property) {
    switch (property.type) {
    case Type::boolean:
        return "bool";
    case Type::integer:
    case Type::color:
        return "int";
    case Type::number:
        return "fixed";
    case Type::object:
    case Type::point:
        return "vec";
    case Type::group:
        return property.type_name.empty() ? "vec" : property.type_name;
    case Type::list:
        return property.members.empty()
                   ? "int[4]"
                   : fmt::format("{}[{}]", variable_type_for(property.members.front()), property.members.size());
    default:
        return property.type_name.empty() ? "Name" : property.type_name;
    }
}

bool is_line(const map::Object& object) {
    return !object.points.empty();
}

bool is_destination(sim::ValueType type) {
    return type.kind == ValueKind::vector || type.kind == ValueKind::level;
}

class VariableSetter {
public:
    /// A level's variables are set as those of a placement of no type, with a `type` that has only those and a name.
    VariableSetter(LevelSource& source, LevelObjects& objects, Landmarks& landmarks, sim::Placement& placement,
                   const sim::ObjectType& type)
        : source_(source), game_(source.game), objects_(objects), landmarks_(landmarks), placement_(placement),
          type_(type), names_(names_of(type_.variables)), cells_(type.initial_cells) {}

    /// In the order of their cells.
    std::vector<sim::Placement::Setting> settings() const {
        std::vector<sim::Placement::Setting> list;
        list.reserve(set_cells_.size());
        for (const auto& [cell, is_reference] : set_cells_) {
            list.push_back({cell, cells_[cell], is_reference});
        }
        return list;
    }

    void set(const map::Property& property) {
        if (property.type == Type::unset || property.name.starts_with('$')) {
            return;
        }
        property_ = &property;
        if (const std::optional<std::size_t> index = find_name(names_, property.name)) {
            set_place({game_, type_.variables[*index]}, property);
            return;
        }
        if (set_named_part(property)) {
            return;
        }
        if (placement_.type == sim::no_index) {
            warn_of_level_property(property);
        } else if (!set_facing(property) && property.name != physics_property && source_.rules.scripts_compiled) {
            source_.diagnostics.warning(property.where,
                                        fmt::format("the property '{}' is ignored, as {} has no such variable{}",
                                                    property.name, type_.name, did_you_mean(property.name, names_)));
        }
    }

    /// A line that spawns something is its path, unless a property has given it another.
    void set_own_path(LevelObject& own) {
        const auto is_path = [](const sim::Variable& variable) {
            return variable.type.kind == ValueKind::path && variable.length == 0 && !variable.name.starts_with('$');
        };
        const auto variable = std::ranges::find_if(type_.variables, is_path);
        if (variable != type_.variables.end() && !set_cells_.contains(variable->cell)) {
            store(variable->cell, path_of(own));
        }
    }

private:
    /// Once for each name in a game, as LDtk gives every level every field.
    void warn_of_level_property(const map::Property& property) {
        if (!source_.rules.scripts_compiled || !source_.rules.unread_level_properties.insert(property.name).second) {
            return;
        }
        std::string remedy = did_you_mean(property.name, names_);
        if (const std::optional<std::size_t> shared = find_name(names_of(game_.world_variables), property.name)) {
            remedy = fmt::format("; all levels share 'world var {0}', so declare 'level var {0}', and read 'level.{0}'",
                                 game_.world_variables[*shared].name);
        } else if (remedy.empty()) {
            remedy = fmt::format("; to read it as 'level.{0}', declare 'level var {0}: {1}'", property.name,
                                 variable_type_for(property));
        }
        source_.diagnostics.warning(
            property.where, fmt::format("the property '{}' of {} is ignored, as no script has such a level var{}",
                                        property.name, type_.name, remedy));
    }

    void store(std::uint32_t cell, Cell value, bool is_reference = false) {
        cells_[cell] = value;
        set_cells_[cell] = is_reference;
    }

    void store(std::uint32_t cell, sim::Vec2 vector) {
        store(cell, vector.x.raw);
        store(cell + 1, vector.y.raw);
    }

    /// A place in the object's own level, which moves with a stamp.
    void store_place(std::uint32_t cell, sim::Vec2 place) {
        store(cell, place);
        if (std::ranges::count(placement_.places, cell) == 0) {
            placement_.places.push_back(cell);
        }
    }

    void mismatch(const map::Property& value, const std::string& wanted, std::string_view found = {}) {
        source_.diagnostics.error(value.where.path.empty() ? property_->where : value.where,
                                  fmt::format("the property '{}' of {} is {}, but its variable is {}", property_->name,
                                              type_.name, found.empty() ? describe_value(value) : found, wanted));
    }

    /// Makes settings of all of a value's cells that are not as they were at first, and of its first.
    void mark(const sim::ValuePlace& place) {
        for (std::uint32_t cell = place.cell(); cell < place.cell() + place.cells(); ++cell) {
            if (cell == place.cell() || cells_[cell] != type_.initial_cells[cell]) {
                set_cells_.try_emplace(cell, false);
            }
        }
    }

    /// Editors have no vectors, and LDtk has no classes. So `speed_x` or `speed.x` sets half of `speed`, `slot_count` a
    /// field of `slot`, and `bag_key` one element of `bag: int[Item]`.
    bool set_named_part(const map::Property& property) {
        return try_each_cut(property.name, names_, [&](std::size_t index, std::string_view rest, bool has_dot) {
            return set_part({game_, type_.variables[index]}, rest, has_dot, property);
        });
    }

    using CutTrial = std::function<bool(std::size_t index, std::string_view rest, bool has_dot)>;

    /// Tries each of `names` that `name` starts with, before a `_` or a `.`.
    static bool try_each_cut(std::string_view name, const Names& names, const CutTrial& trial) {
        for (std::size_t cut = name.find_first_of("_."); cut != std::string_view::npos;
             cut = name.find_first_of("_.", cut + 1)) {
            const std::optional<std::size_t> index = find_name(names, name.substr(0, cut));
            if (index && trial(*index, name.substr(cut + 1), name[cut] == '.')) {
                return true;
            }
        }
        return false;
    }

    /// False if `name` is not meant for a part of `place`. After a dot, it is.
    bool set_part(const sim::ValuePlace& place, std::string_view name, bool has_dot, const map::Property& value) {
        if (place.kind() == ValueKind::vector) {
            const std::optional<std::size_t> axis = find_name({"x", "y"}, name);
            if (axis) {
                set_value(place.cell() + static_cast<std::uint32_t>(*axis), {ValueKind::fixed}, value);
            }
            return axis.has_value();
        }
        const Names keys = keys_of(place);
        if (keys.empty()) {
            return place.has_elements() && set_column(place, name, value);
        }
        if (const std::optional<std::size_t> index = find_name(keys, name)) {
            set_place(place.part(static_cast<std::uint32_t>(*index)), value);
            return true;
        }
        if (try_each_cut(name, keys, [&](std::size_t index, std::string_view rest, bool is_dotted) {
                return set_part(place.part(static_cast<std::uint32_t>(index)), rest, is_dotted, value);
            })) {
            return true;
        }
        if (has_dot) {
            const std::string owner = place.indices() != nullptr
                                          ? "member of " + place.indices()->name
                                          : "field of " + game_.composites[place.type().detail].name;
            source_.diagnostics.error(property_->where,
                                      fmt::format("the property '{}' of {} names '{}', which is no {}{}",
                                                  property_->name, type_.name, name, owner, hint_for(keys, name)));
        }
        return has_dot;
    }

    /// The list `waves_count` sets the `count` of each struct in `waves`.
    bool set_column(const sim::ValuePlace& place, std::string_view name, const map::Property& value) {
        const map::Property column = value.type == Type::string ? as_list(value) : value;
        const sim::ValuePlace first = place.part(0);
        const std::optional<std::size_t> field =
            first.kind() == ValueKind::structure ? find_name(keys_of(first), name) : std::nullopt;
        if (field && make_room(place, column, set_cells_.contains(place.cell()))) {
            for (std::uint32_t index = 0; index < column.members.size(); ++index) {
                set_place(place.part(index).part(static_cast<std::uint32_t>(*field)), column.members[index]);
            }
        }
        return field.has_value();
    }

    /// Gives a list an element for each of `items`, or reports why those cannot fill it, or an array.
    bool make_room(const sim::ValuePlace& place, const map::Property& items, bool keeps_elements) {
        const bool is_list = place.kind() == ValueKind::list;
        if (items.type != Type::list) {
            mismatch(items, is_list ? "a list" : "an array");
            return false;
        }
        if (items.members.size() > place.room()) {
            mismatch(items, fmt::format("{} {}", is_list ? "a list of at most" : "an array of", place.room()),
                     fmt::format("a list of {}", items.members.size()));
            return false;
        }
        if (is_list) {
            place.resize(cells_, keeps_elements ? place.count(cells_) : 0);
            place.resize(cells_, std::max(place.count(cells_), static_cast<std::uint32_t>(items.members.size())));
            mark(place);
        }
        return true;
    }

    /// Tiled has lists only since 1.12, so a string with commas will do, also in a script's brackets. An enum's flags
    /// are one.
    static map::Property as_list(const map::Property& text) {
        map::Property list{.type = Type::list, .where = text.where};
        std::vector<std::string_view> items = split_values(text.text);
        if (items.size() == 1 && items[0].starts_with('[') && items[0].ends_with(']')) {
            items = split_values(items[0].substr(1, items[0].size() - 2));
        }
        for (const std::string_view item : items) {
            list.members.push_back({.text = std::string(item), .where = text.where});
        }
        return list;
    }

    void set_keyed(const sim::ValuePlace& place, const map::Property& property) {
        const bool is_struct = place.kind() == ValueKind::structure;
        if (property.type == Type::group) {
            for (const map::Property& member : property.members) {
                set_part(place, member.name, true, member);
            }
        } else if (is_struct && property.type == Type::point && place.find("x") && place.find("y")) {
            for (const auto& [axis, number] : {std::pair("x", property.point.x), std::pair("y", property.point.y)}) {
                set_part(place, axis, true, {.type = Type::number, .text = to_string(number), .number = number});
            }
        } else if (is_struct) {
            mismatch(property, fmt::format("{}; give it a class, or each field a property of its own, such as '{}_{}'",
                                           describe(game_, place.type()), property_->name, place.key(0)));
        } else if (property.type == Type::string && !property.type_name.empty() &&
                   place.part(0).kind() == ValueKind::boolean) {
            set_flags(place, property);
        } else if (property.type != Type::list || !property.members.empty()) {
            // A list would go by position, and mean something else once the enum had changed.
            mismatch(property, fmt::format("indexed by {}; give each element a property of its own, such as '{}_{}'",
                                           place.indices()->name, variable_at(place.cell()).name, place.key(0)));
        }
    }

    /// The flags of a Tiled enum are the true elements of a `bool[Item]`.
    void set_flags(const sim::ValuePlace& array, const map::Property& flags) {
        for (std::uint32_t cell = array.cell(); cell < array.cell() + array.cells(); ++cell) {
            store(cell, 0);
        }
        for (const std::string_view name : split_values(flags.text)) {
            set_part(array, name, true, {.type = Type::boolean, .text = "true"});
        }
    }

    void set_string(const sim::ValuePlace& place, const map::Property& value) {
        const bool has_text = value.type != Type::object && value.type != Type::point && value.type != Type::group &&
                              value.type != Type::list;
        if (!has_text || !sim::write_string(value.text, place.room(), place.to_change_in(cells_))) {
            mismatch(value, fmt::format("a string of at most {} characters", place.room()));
        }
        mark(place);
    }

    void set_place(const sim::ValuePlace& place, const map::Property& value) {
        if (value.type == Type::unset) {
            return;
        }
        if (place.kind() == ValueKind::string) {
            set_string(place, value);
        } else if (place.is_bit()) {
            const Cell others = cells_[place.cell()];
            cells_[place.cell()] = place.get(cells_);
            set_value(place.cell(), place.type(), value);
            const Cell bit = cells_[place.cell()];
            store(place.cell(), others);
            place.set(cells_, bit);
        } else if (!place.has_parts()) {
            set_value(place.cell(), place.type(), value);
        } else if (place.kind() == ValueKind::structure || place.indices() != nullptr) {
            set_keyed(place, value);
        } else if (value.type == Type::string && !place.part(0).has_parts()) {
            set_place(place, as_list(value));
        } else if (value.type == Type::string && place.part(0).kind() == ValueKind::structure) {
            mismatch(value, fmt::format("made of structs; give each field a property of its own, such as '{}_{}'",
                                        property_->name, place.part(0).key(0)));
        } else if (make_room(place, value, false)) {
            for (std::uint32_t index = 0; index < value.members.size(); ++index) {
                set_place(place.part(index), value.members[index]);
            }
        }
    }

    const sim::Variable& variable_at(std::uint32_t cell) const { return sim::variable_at(type_.variables, cell); }

    /// Every client gets the game's lists of names and texts, so a private value must not add to them.
    bool may_add_word(std::uint32_t cell, const std::string& word, std::string_view type_name) {
        const sim::Variable& variable = variable_at(cell);
        if (variable.is_private && source_.rules.scripts_compiled) {
            source_.diagnostics.error(
                property_->where,
                fmt::format(
                    "'{0}' of {1} is private, but no script mentions '{2}', so players could find it in the pack; "
                    "list all that it can be in a script, as in: const CHOICES: {3}[2] = [\"{2}\", \"other\"]",
                    variable.name, type_.name, word, type_name));
        }
        return !variable.is_private;
    }

    void set_name(std::uint32_t cell, const std::string& name) {
        if (source_.rules.names.has(game_, name) || may_add_word(cell, name, "Name")) {
            store(cell, source_.rules.names.intern(game_, name));
        }
    }

    bool set_facing(const map::Property& property) {
        if (fold_case(property.name) != "facing") {
            return false;
        }
        const std::optional<std::size_t> choice = find_name({"right", "left", "1", "-1"}, property.text);
        if (!choice) {
            mismatch(property, "'left' or 'right'");
        }
        placement_.faces_left = choice.value_or(0) % 2 == 1;
        return true;
    }

    void set_value(std::uint32_t cell, sim::ValueType type, const map::Property& value) {
        if (value.type == Type::unset || (value.type == Type::object && value.text.empty())) {
            return;
        }
        const std::optional<sim::Fixed> number = number_in(value);
        if (value.type == Type::object) {
            set_reference(cell, type, value);
        } else if (type.kind == ValueKind::integer && integer_in(value)) {
            store(cell, *integer_in(value));
        } else if (type.kind == ValueKind::fixed && number) {
            store(cell, number->raw);
        } else if (type.kind == ValueKind::vector && value.type == Type::point) {
            store_place(cell, value.point);
        } else if (type.kind == ValueKind::vector && value.type == Type::group) {
            set_vector(cell, value);
        } else if (type.kind == ValueKind::path && value.type == Type::list) {
            set_path(cell, value);
        } else if (type.kind == ValueKind::layers && value.type == Type::string) {
            set_layers(cell, value);
        } else if (type.kind == ValueKind::name && value.type == Type::string) {
            set_name(cell, value.text);
        } else if (type.kind == ValueKind::level && value.type == Type::string &&
                   landmarks_.level_names(game_).exactly(value.text)) {
            store(cell, static_cast<Cell>(*landmarks_.level_names(game_).exactly(value.text)));
        } else if (type.kind == ValueKind::text && value.type == Type::string) {
            set_text(cell, value.text);
        } else if (is_destination(type) && value.type == Type::string && value.text.find('/') != std::string::npos) {
            set_named_destination(cell, type, value);
        } else if (!is_destination(type) || value.type != Type::string || !value.text.empty()) {
            set_by_name(cell, type, value);
        }
    }

    void set_by_name(std::uint32_t cell, sim::ValueType type, const map::Property& value) {
        const Names names = cell_names(game_, type, placement_.type);
        const bool is_word = value.type == Type::string || value.type == Type::boolean;
        // Tiled can store its enums as numbers.
        const bool is_index = type.kind == ValueKind::enumeration && value.type == Type::integer;
        if (const std::optional<std::size_t> index = is_word ? find_name(names, value.text) : std::nullopt) {
            store(cell, static_cast<Cell>(*index));
        } else if (is_index && value.integer >= 0 && value.integer < std::ssize(names)) {
            store(cell, value.integer);
            if (!value.type_name.empty()) {
                source_.diagnostics.warning(
                    property_->where,
                    fmt::format("no Tiled project has the enum '{}', so {} is taken as '{}'; copy the "
                                ".tiled-project file into the game's folder",
                                value.type_name, value.integer, names[static_cast<std::size_t>(value.integer)]));
            }
        } else {
            mismatch(value, describe(game_, type) + (names.size() > 1 ? hint_for(names, value.text) : ""));
        }
    }

    void set_text(std::uint32_t cell, const std::string& key) {
        std::vector<sim::TextDef>& texts = game_.texts;
        auto text =
            std::ranges::find_if(texts, [&](const sim::TextDef& it) { return it.key == key && it.arguments.empty(); });
        if (!key.empty() && text == texts.end()) {
            if (!may_add_word(cell, key, "Text")) {
                return;
            }
            text = texts.insert(text, {key});
        }
        if (!key.empty() && source_.rules.use_text) {
            source_.rules.use_text(*text, property_->where);
        }
        store(cell, key.empty() ? 0 : text - texts.begin() + 1);
        for (std::uint32_t argument = 1; argument <= sim::text_arguments; ++argument) {
            store(cell + argument, 0);
        }
    }

    void set_named_destination(std::uint32_t cell, sim::ValueType type, const map::Property& value) {
        const Result<std::optional<Landmark>> landmark = landmarks_.find_by_name(game_, value.text);
        if (const std::optional<Landmark> found = landmark ? *landmark : std::nullopt) {
            set_destination(cell, type, *found);
        } else if (landmark) {
            source_.diagnostics.warning(
                property_->where,
                fmt::format("the property '{}' is ignored, as the map that it leads to was not read with this one",
                            property_->name));
        } else {
            source_.diagnostics.error(property_->where,
                                      fmt::format("the property '{}' of {} is '{}', but {}", property_->name,
                                                  type_.name, value.text, landmark.error().message));
        }
    }

    /// A place in the vec `to` brings its level along in `to_level`, unless a property sets that.
    void set_destination(std::uint32_t cell, sim::ValueType type, const Landmark& landmark) {
        if (type.kind == ValueKind::level) {
            store(cell, static_cast<Cell>(landmark.level));
            return;
        }
        store(cell, landmark.place);
        if (landmark.level == source_.index) {
            store_place(cell, landmark.place);
        }
        const sim::Variable& place = variable_at(cell);
        const std::optional<std::size_t> index = find_name(names_, place.name + "_level");
        const sim::Variable* level = index ? &type_.variables[*index] : nullptr;
        const auto has_level = [&](const sim::Variable& variable) {
            return !sim::is_made_of(game_, variable.type, [](ValueKind kind) { return kind != ValueKind::level; });
        };
        if (level != nullptr && level->type.kind == ValueKind::level && place.type.kind == ValueKind::vector &&
            level->length == place.length) {
            if (place.is_private && !level->is_private) {
                source_.diagnostics.error(
                    property_->where,
                    fmt::format(
                        "'{}' of {} is private, but '{}' would tell players where it leads; make that private too",
                        place.name, type_.name, level->name));
            }
            const std::uint32_t level_cell = level->cell + (cell - place.cell) / 2;
            if (!set_cells_.contains(level_cell)) {
                store(level_cell, static_cast<Cell>(landmark.level));
            }
        } else if (landmark.level != source_.index && std::ranges::none_of(type_.variables, has_level)) {
            source_.diagnostics.warning(
                property_->where,
                fmt::format(
                    "the property '{}' leads to level '{}', but {} cannot know that; give it 'var {}_level: Level'",
                    property_->name, game_.levels[landmark.level].name, type_.name, place.name));
        }
    }

    void set_far_reference(std::uint32_t cell, sim::ValueType type, const map::Property& value) {
        const std::optional<Landmark> landmark = landmarks_.find_by_id(source_, value.text);
        if (landmark && is_destination(type)) {
            set_destination(cell, type, *landmark);
            return;
        }
        source_.diagnostics.warning(property_->where,
                                    fmt::format("the property '{}' is ignored, as object {} is not in this level{}",
                                                property_->name, value.text,
                                                landmark ? "; only a vec or a Level can refer to another" : ""));
    }

    void set_vector(std::uint32_t cell, const map::Property& value) {
        for (const map::Property& member : value.members) {
            if (const std::optional<std::size_t> axis = find_name({"x", "y"}, member.name)) {
                set_value(cell + static_cast<std::uint32_t>(*axis), {ValueKind::fixed}, member);
            } else {
                mismatch(value, "a vec, with only 'x' and 'y'", fmt::format("a class with '{}'", member.name));
            }
        }
    }

    void set_layers(std::uint32_t cell, const map::Property& value) {
        const Names names = names_of(game_.layers);
        Cell bits = 0;
        for (std::string_view rest = value.text; !rest.empty();) {
            const std::string_view name = rest.substr(0, rest.find_first_of(", "));
            rest.remove_prefix(std::min(name.size() + 1, rest.size()));
            if (const std::optional<std::size_t> layer = find_name(names, name)) {
                bits |= Cell{1} << *layer;
            } else if (!name.empty()) {
                mismatch(value, "a set of collision layers" + hint_for(names, name));
            }
        }
        store(cell, bits);
    }

    void set_path(std::uint32_t cell, const map::Property& value) {
        sim::Path path;
        for (const map::Property& item : value.members) {
            if (item.type == Type::point) {
                path.points.push_back(item.point);
            } else if (item.type != Type::unset) {
                mismatch(item, "a path, which is a list of points");
                return;
            }
        }
        if (!path.points.empty()) {
            game_.paths.push_back(std::move(path));
            store(cell, std::ssize(game_.paths));
        }
    }

    Cell path_of(LevelObject& line) {
        if (line.path == 0) {
            game_.paths.push_back({outline_of(*line.object), line.object->shape == map::Shape::polygon});
            line.path = std::ssize(game_.paths);
        }
        return line.path;
    }

    void set_reference(std::uint32_t cell, sim::ValueType type, const map::Property& value) {
        const auto found = objects_.find(value.text);
        if (found == objects_.end()) {
            set_far_reference(cell, type, value);
            return;
        }
        LevelObject& target = found->second;
        source_.used.insert(target.object);
        const std::uint16_t target_type =
            target.placement ? source_.result().placements[*target.placement].type : sim::no_index;
        if (is_destination(type)) {
            set_destination(cell, type, {source_.index, origin_of(*target.object)});
        } else if (type.kind == ValueKind::path && is_line(*target.object)) {
            store(cell, path_of(target));
        } else if (type.kind == ValueKind::object && target.placement &&
                   derives_from(game_, target_type, type.detail)) {
            store(cell, static_cast<Cell>(*target.placement), true);
        } else if (source_.rules.scripts_compiled) {
            const char* fault = type.kind == ValueKind::path ? ", which is no polyline or polygon"
                                : target.placement           ? ""
                                                             : ", which spawns nothing";
            mismatch(value, describe(game_, type), describe(*target.object) + fault);
        }
    }

    LevelSource& source_;
    sim::Game& game_;
    LevelObjects& objects_;
    Landmarks& landmarks_;
    sim::Placement& placement_;
    const sim::ObjectType& type_;
    Names names_;
    std::vector<Cell> cells_;
    std::map<std::uint32_t, bool> set_cells_; ///< With whether each is a reference to a placement.
    const map::Property* property_ = nullptr; ///< The one being set, of which a value may be only a part.
};

} // namespace

void set_variables(LevelSource& source, LevelObjects& objects, Landmarks& landmarks, const map::Object& object,
                   sim::Placement& placement) {
    VariableSetter setter(source, objects, landmarks, placement, source.game.types[placement.type]);
    for (const map::Property& property : object.properties) {
        setter.set(property);
    }
    if (is_line(object)) {
        setter.set_own_path(objects[object.id]);
    }
    placement.settings = setter.settings();
}

void set_level_variables(LevelSource& source, LevelObjects& objects, Landmarks& landmarks) {
    if (source.level.properties.empty()) {
        return;
    }
    const sim::ObjectType owner{.name = fmt::format("level '{}'", source.result().name),
                                .variables = source.game.level_variables,
                                .initial_cells = source.game.level_cells};
    sim::Placement values{.type = sim::no_index};
    VariableSetter setter(source, objects, landmarks, values, owner);
    for (const map::Property& property : source.level.properties) {
        setter.set(property);
    }
    source.result().settings = setter.settings();
}

} // namespace tactus::content
