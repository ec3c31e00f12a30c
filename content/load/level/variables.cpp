#include "content/load/level/variables.h"

#include "content/game/names.h"
#include "content/text/decimal.h"
#include "content/text/suggest.h"
#include "content/text/unicode.h"

#include <fmt/format.h>

#include <algorithm>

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
    case Type::group:
        return "vec";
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
          type_(type), names_(names_of(type_.variables)) {}

    void set(const map::Property& property) {
        if (property.type == Type::unset || property.name.starts_with('$')) {
            return;
        }
        property_ = &property;
        if (const std::optional<std::size_t> index = find_name(names_, property.name)) {
            set_variable(type_.variables[*index], property);
            return;
        }
        if (set_component(property) || set_named_element(property)) {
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
        if (variable != type_.variables.end() &&
            std::ranges::count(placement_.settings, variable->cell, &sim::Placement::Setting::cell) == 0) {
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
        std::erase_if(placement_.settings, [&](const sim::Placement::Setting& old) { return old.cell == cell; });
        placement_.settings.push_back({cell, value, is_reference});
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

    /// Editors have no vectors, so `speed_x` or `speed.x` sets half of `speed`.
    bool set_component(const map::Property& property) {
        const std::string name = fold_case(property.name);
        const bool is_y = name.ends_with("_y") || name.ends_with(".y");
        if (!is_y && !name.ends_with("_x") && !name.ends_with(".x")) {
            return false;
        }
        const std::optional<std::size_t> index = find_name(names_, name.substr(0, name.size() - 2));
        if (!index || type_.variables[*index].type.kind != ValueKind::vector || type_.variables[*index].length > 0) {
            return false;
        }
        set_value(type_.variables[*index].cell + (is_y ? 1 : 0), {ValueKind::fixed}, property);
        return true;
    }

    /// `bag_key` or `bag.key` sets one element of `bag: int[Item]`.
    bool set_named_element(const map::Property& property) {
        const std::string_view name = property.name;
        for (std::size_t cut = name.find_first_of("_."); cut != std::string_view::npos;
             cut = name.find_first_of("_.", cut + 1)) {
            const std::optional<std::size_t> index = find_name(names_, name.substr(0, cut));
            const sim::Variable* array = index ? &type_.variables[*index] : nullptr;
            if (array != nullptr && array->index_enum != sim::no_index &&
                (name[cut] == '.' || find_name(members_indexing(*array), name.substr(cut + 1)))) {
                set_element(*array, name.substr(cut + 1), property);
                return true;
            }
        }
        return false;
    }

    Names members_indexing(const sim::Variable& array) const { return names_of(game_.enums[array.index_enum].members); }

    void set_element(const sim::Variable& array, std::string_view member, const map::Property& value) {
        const Names members = members_indexing(array);
        if (const std::optional<std::size_t> element = find_name(members, member)) {
            set_value(array.cell + static_cast<std::uint32_t>(*element) * cells_in(array.type.kind), array.type, value);
        } else {
            source_.diagnostics.error(property_->where,
                                      fmt::format("the property '{}' of {} names '{}', which is no member of {}{}",
                                                  property_->name, type_.name, member,
                                                  game_.enums[array.index_enum].name, hint_for(members, member)));
        }
    }

    /// A list would go by position, and mean something else once the enum had changed.
    void set_named_elements(const sim::Variable& array, const map::Property& property) {
        if (property.type == Type::group) {
            for (const map::Property& member : property.members) {
                set_element(array, member.name, member);
            }
        } else if (property.type == Type::string && !property.type_name.empty() &&
                   array.type.kind == ValueKind::boolean) {
            set_flags(array, property.text);
        } else if (property.type != Type::list || !property.members.empty()) {
            const sim::EnumDef& index = game_.enums[array.index_enum];
            mismatch(property, fmt::format("indexed by {}; give each element a property of its own, such as '{}_{}'",
                                           index.name, array.name, index.members.front()));
        }
    }

    /// The flags of a Tiled enum are the true elements of a `bool[Item]`.
    void set_flags(const sim::Variable& array, std::string_view flags) {
        for (std::uint32_t i = 0; i < array.length; ++i) {
            store(array.cell + i, 0);
        }
        while (!flags.empty()) {
            const std::string_view name = flags.substr(0, flags.find(','));
            flags.remove_prefix(std::min(name.size() + 1, flags.size()));
            set_element(array, name, {.type = Type::boolean, .text = "true"});
        }
    }

    const sim::Variable& variable_at(std::uint32_t cell) const {
        return *std::prev(std::ranges::upper_bound(type_.variables, cell, {}, &sim::Variable::cell));
    }

    /// Every client gets the game's lists of names and texts, so a private value must not add to them.
    bool may_add_word(std::uint32_t cell, const std::string& word) {
        const sim::Variable& variable = variable_at(cell);
        if (variable.is_private && source_.rules.scripts_compiled) {
            source_.diagnostics.error(
                property_->where,
                fmt::format(
                    "'{0}' of {1} is private, but no script mentions '{2}', so players could find it in the pack; "
                    "list all that it can be in a script, as in: const CHOICES: {3}[2] = [\"{2}\", \"other\"]",
                    variable.name, type_.name, word, variable.type.kind == ValueKind::text ? "Text" : "Name"));
        }
        return !variable.is_private;
    }

    void set_name(std::uint32_t cell, const std::string& name) {
        if (source_.rules.names.has(game_, name) || may_add_word(cell, name)) {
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

    void set_variable(const sim::Variable& variable, const map::Property& property) {
        if (variable.length == 0) {
            set_value(variable.cell, variable.type, property);
        } else if (variable.index_enum != sim::no_index) {
            set_named_elements(variable, property);
        } else if (property.type != Type::list) {
            mismatch(property, "an array");
        } else if (property.members.size() > variable.length) {
            mismatch(property, fmt::format("an array of {}", variable.length),
                     fmt::format("a list of {}", property.members.size()));
        } else {
            std::uint32_t cell = variable.cell;
            for (const map::Property& item : property.members) {
                set_value(cell, variable.type, item);
                cell += cells_in(variable.type.kind);
            }
        }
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
            if (!may_add_word(cell, key)) {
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
        const auto is_level = [](const sim::Variable& variable) { return variable.type.kind == ValueKind::level; };
        if (level != nullptr && is_level(*level) && level->length == place.length) {
            if (place.is_private && !level->is_private) {
                source_.diagnostics.error(
                    property_->where,
                    fmt::format(
                        "'{}' of {} is private, but '{}' would tell players where it leads; make that private too",
                        place.name, type_.name, level->name));
            }
            const std::uint32_t level_cell = level->cell + (cell - place.cell) / 2;
            if (std::ranges::count(placement_.settings, level_cell, &sim::Placement::Setting::cell) == 0) {
                store(level_cell, static_cast<Cell>(landmark.level));
            }
        } else if (landmark.level != source_.index && std::ranges::none_of(type_.variables, is_level)) {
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
    std::ranges::sort(placement.settings, {}, &sim::Placement::Setting::cell);
}

void set_level_variables(LevelSource& source, LevelObjects& objects, Landmarks& landmarks) {
    if (source.level.properties.empty()) {
        return;
    }
    const sim::ObjectType owner{.name = fmt::format("level '{}'", source.result().name),
                                .variables = source.game.level_variables};
    sim::Placement values{.type = sim::no_index};
    VariableSetter setter(source, objects, landmarks, values, owner);
    for (const map::Property& property : source.level.properties) {
        setter.set(property);
    }
    std::ranges::sort(values.settings, {}, &sim::Placement::Setting::cell);
    source.result().settings = std::move(values.settings);
}

} // namespace tactus::content
