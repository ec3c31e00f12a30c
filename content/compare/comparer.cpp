#include "content/compare/comparer.h"

#include "content/text/diagnostics.h"
#include "sim/canonical/canonical.h"
#include "sim/canonical/describe.h"
#include "sim/canonical/records.h"
#include "sim/game/arrays.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

namespace tactus::content {
namespace {

using Values = std::vector<sim::NamedValue>;

std::optional<Difference> compare_values(const std::string& owner, const Values& expected, const Values& actual) {
    std::map<std::string_view, const sim::NamedValue*> unmatched;
    for (const sim::NamedValue& value : actual) {
        unmatched.emplace(value.name, &value);
    }
    for (const sim::NamedValue& value : expected) {
        const auto entry = unmatched.extract(value.name);
        const sim::NamedValue* other = entry.empty() ? nullptr : entry.mapped();
        const bool is_newly_hidden = other != nullptr && other->is_variable && !value.is_variable;
        if (!is_newly_hidden && (other == nullptr || other->text != value.text)) {
            return Difference{.object = owner,
                              .field = value.name,
                              .expected = value.text,
                              .actual = other != nullptr ? other->text : "(missing)"};
        }
    }
    for (const auto& [name, value] : unmatched) {
        if (!value->is_variable) {
            return Difference{.object = owner, .field = value->name, .expected = "(missing)", .actual = value->text};
        }
    }
    return std::nullopt;
}

Difference existence(std::string owner, bool is_expected) {
    return {.object = std::move(owner),
            .field = "exists",
            .expected = is_expected ? "true" : "false",
            .actual = is_expected ? "false" : "true"};
}

std::string player_label(std::size_t seat) {
    return fmt::format("player {}", seat + 1);
}

bool is_present(const sim::State& world, std::size_t seat) {
    return seat < world.players.size() && world.players[seat].is_present;
}

/// Whether a cell means the same in any game.
bool is_number(sim::ValueKind kind) {
    using enum sim::ValueKind;
    return kind == integer || kind == fixed || kind == boolean || kind == vector;
}

std::string hidden_cell_name(const sim::ObjectType& type, std::size_t cell) {
    if (cell < sim::field_count) {
        return std::string(sim::fields()[cell].name);
    }
    const auto after = std::ranges::upper_bound(type.variables, cell - sim::field_count, {}, &sim::Variable::cell);
    return (after - 1)->name;
}

/// Where only one version says which enum indexes an array, both go by that enum's members if both have it, and
/// otherwise both go by position.
std::unique_ptr<const sim::Game> with_shared_element_names(const sim::Game& own, const sim::Game& other) {
    auto game = std::make_unique<sim::Game>(own);
    sim::adopt_index_enums(*game, other);
    sim::Game theirs = other;
    sim::adopt_index_enums(theirs, own);
    const auto agree = [](std::span<sim::Variable> variables, std::span<const sim::Variable> twins) {
        for (sim::Variable& variable : variables) {
            const auto twin = std::ranges::find(twins, variable.name, &sim::Variable::name);
            if (twin != twins.end() && twin->index_enum == sim::no_index) {
                variable.index_enum = sim::no_index;
            }
        }
    };
    agree(game->world_variables, theirs.world_variables);
    agree(game->player_variables, theirs.player_variables);
    for (sim::ObjectType& type : game->types) {
        const auto twin = std::ranges::find(theirs.types, type.name, &sim::ObjectType::name);
        if (twin != theirs.types.end()) {
            agree(type.variables, twin->variables);
        }
    }
    return game;
}

std::optional<Difference> compare_bookkeeping(const sim::Game& game, const sim::State& expected,
                                              const sim::State& actual) {
    std::vector<sim::Cell> ours;
    std::vector<sim::Cell> theirs;
    for (std::uint32_t slot = 0; slot < expected.objects.size(); ++slot) {
        const sim::Object& object = expected.objects[slot];
        if (!object.exists()) {
            continue;
        }
        const sim::Object* twin = sim::find(actual, sim::id_of(expected, slot));
        if (twin == nullptr || twin->key != object.key || twin->type != object.type) {
            return Difference{.object = fmt::format("slot {}", slot),
                              .field = "object",
                              .expected = sim::object_label(game, object),
                              .actual = twin == nullptr ? "none" : sim::object_label(game, *twin)};
        }
        sim::object_record(expected, game, object, ours);
        sim::object_record(actual, game, *twin, theirs);
        if (const auto [our, their] = std::ranges::mismatch(ours, theirs); our != ours.end()) {
            const auto cell = static_cast<std::size_t>(our - ours.begin());
            return Difference{.object = sim::object_label(game, object),
                              .field = hidden_cell_name(game.types[object.type], cell),
                              .expected = std::to_string(*our),
                              .actual = std::to_string(*their)};
        }
    }
    return std::nullopt;
}

} // namespace

std::string to_string(const Difference& difference) {
    const auto in = [](const std::string& state) { return state.empty() ? "" : " (in " + state + ")"; };
    const std::string later = difference.values_tick == difference.tick
                                  ? ""
                                  : fmt::format(", and at the next keyframe, tick {}", difference.values_tick);
    return printable(fmt::format("tick {}{}: {} {}: expected {}{}, got {}{}", difference.tick, later, difference.object,
                                 difference.field, difference.expected, in(difference.expected_state),
                                 difference.actual, in(difference.actual_state)));
}

Comparer::Side::Side(const sim::Game& own, const sim::Game& other)
    : copy(&own == &other ? nullptr : with_shared_element_names(own, other)), game(copy ? *copy : own) {}

void Comparer::Side::look_at(const sim::State& state) {
    world = &state;
    objects.clear();
    for (const sim::Object& object : state.objects) {
        if (object.exists()) {
            objects.push_back(&object);
        }
    }
    std::ranges::stable_sort(objects, {}, &sim::Object::key);
}

std::string Comparer::Side::state_of(const sim::Object* object) const {
    const bool has_state = object != nullptr && object->state != sim::no_index;
    return has_state ? game.types[object->type].states[object->state].name : "";
}

Comparer::Comparer(const sim::Game& expected, const sim::Game& actual)
    : expected_(expected, actual), actual_(actual, expected) {
    for (const sim::ObjectType& type : expected_.game.types) {
        counterparts_.push_back(counterpart_of(type));
    }
}

Comparer::Counterpart Comparer::counterpart_of(const sim::ObjectType& type) const {
    const auto namesake = std::ranges::find(actual_.game.types, type.name, &sim::ObjectType::name);
    if (namesake == actual_.game.types.end()) {
        return {};
    }
    Counterpart counterpart{static_cast<std::uint16_t>(namesake - actual_.game.types.begin())};
    for (std::size_t field = 0; field < sim::field_count; ++field) {
        if (const sim::FieldInfo& info = sim::fields()[field]; !info.is_internal) {
            counterpart.cells.push_back({field, field, {info.kind}, {info.kind}});
        }
    }
    for (const sim::Variable& variable : type.variables) {
        if (variable.name.starts_with('$')) {
            continue;
        }
        const auto twin = std::ranges::find(namesake->variables, variable.name, &sim::Variable::name);
        if (twin == namesake->variables.end() || twin->type.kind != variable.type.kind ||
            (twin->length == 0) != (variable.length == 0)) {
            return {};
        }
        const std::size_t stride = sim::cells_in(variable.type.kind);
        for (std::uint32_t element = 0; element < std::max(variable.length, 1U); ++element) {
            const std::optional<std::uint32_t> moved =
                sim::same_element(expected_.game, variable, element, actual_.game, *twin);
            if (!moved) {
                return {};
            }
            counterpart.cells.push_back({sim::field_count + variable.cell + element * stride,
                                         sim::field_count + twin->cell + *moved * stride, variable.type, twin->type});
        }
    }
    return counterpart;
}

// Spelling out every value of every object at every tick would cost a hundred times the step itself.
bool Comparer::is_surely_same(const sim::Object& expected, const sim::Object& actual) {
    const Counterpart& counterpart = counterparts_[expected.type];
    if (counterpart.type != actual.type) {
        return false;
    }
    sim::object_record(*expected_.world, expected_.game, expected, expected_.record);
    sim::object_record(*actual_.world, actual_.game, actual, actual_.record);
    return std::ranges::all_of(counterpart.cells, [&](const CellPair& pair) {
        const std::size_t size = sim::cells_in(pair.expected_type.kind);
        const auto ours = std::span(expected_.record).subspan(pair.expected, size);
        const auto theirs = std::span(actual_.record).subspan(pair.actual, size);
        if (is_number(pair.expected_type.kind)) {
            return std::ranges::equal(ours, theirs);
        }
        return sim::describe_value(*expected_.world, expected_.game, pair.expected_type, ours, expected.type) ==
               sim::describe_value(*actual_.world, actual_.game, pair.actual_type, theirs, actual.type);
    });
}

std::optional<Difference> Comparer::compare_pair(const sim::Object* expected, const sim::Object* actual) {
    std::optional<Difference> difference;
    if (expected == nullptr) {
        difference = existence(sim::object_label(actual_.game, *actual), false);
    } else if (actual == nullptr) {
        difference = existence(sim::object_label(expected_.game, *expected), true);
    } else if (!is_surely_same(*expected, *actual)) {
        difference = compare_values(sim::object_label(expected_.game, *expected),
                                    sim::describe_object(*expected_.world, expected_.game, *expected),
                                    sim::describe_object(*actual_.world, actual_.game, *actual));
    }
    if (difference) {
        difference->expected_state = expected_.state_of(expected);
        difference->actual_state = actual_.state_of(actual);
    }
    return difference;
}

std::optional<Difference> Comparer::compare_objects() {
    std::optional<Difference> first;
    auto ours = expected_.objects.begin();
    auto theirs = actual_.objects.begin();
    while (ours != expected_.objects.end() || theirs != actual_.objects.end()) {
        const sim::Object* expected = ours == expected_.objects.end() ? nullptr : *ours;
        const sim::Object* actual = theirs == actual_.objects.end() ? nullptr : *theirs;
        if (expected != nullptr && actual != nullptr && expected->key != actual->key) {
            (expected->key < actual->key ? actual : expected) = nullptr;
        }
        ours += expected != nullptr ? 1 : 0;
        theirs += actual != nullptr ? 1 : 0;
        if (expected != nullptr && expected->player != 0) {
            if (std::optional<Difference> difference = compare_pair(expected, actual)) {
                return difference;
            }
        } else if (!first) {
            first = compare_pair(expected, actual);
        }
    }
    return first;
}

std::optional<Difference> Comparer::compare_players() const {
    const sim::State& expected = *expected_.world;
    const sim::State& actual = *actual_.world;
    for (std::size_t seat = 0; seat < std::max(expected.players.size(), actual.players.size()); ++seat) {
        if (is_present(expected, seat) != is_present(actual, seat)) {
            return existence(player_label(seat), is_present(expected, seat));
        }
        if (is_present(expected, seat)) {
            if (auto difference =
                    compare_values(player_label(seat), sim::describe_player(expected, expected_.game, seat),
                                   sim::describe_player(actual, actual_.game, seat))) {
                return difference;
            }
        }
    }
    return std::nullopt;
}

std::optional<Difference> Comparer::first_difference(const sim::State& expected, const sim::State& actual) {
    expected_.look_at(expected);
    actual_.look_at(actual);
    std::optional<Difference> difference = compare_objects();
    if (!difference) {
        difference = compare_players();
    }
    if (!difference) {
        difference = compare_values("world", sim::describe_globals(expected, expected_.game),
                                    sim::describe_globals(actual, actual_.game));
    }
    if (difference) {
        difference->tick = difference->values_tick = expected.tick;
    }
    return difference;
}

Difference explain_hashes(const sim::Game& game, const sim::State& expected, const sim::State& actual) {
    if (std::optional<Difference> named = Comparer(game, game).first_difference(expected, actual)) {
        return *named;
    }
    Difference difference = compare_bookkeeping(game, expected, actual)
                                .value_or(Difference{.object = "world",
                                                     .field = "hash",
                                                     .expected = fmt::format("{:016x}", sim::hash(expected, game)),
                                                     .actual = fmt::format("{:016x}", sim::hash(actual, game))});
    difference.tick = difference.values_tick = expected.tick;
    return difference;
}

} // namespace tactus::content
