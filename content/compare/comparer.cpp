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
    return sim::variable_at(type.variables, static_cast<std::uint32_t>(cell - sim::field_count)).name;
}

std::unique_ptr<const sim::Game> with_shared_element_names(const sim::Game& own, const sim::Game& other) {
    auto game = std::make_unique<sim::Game>(own);
    sim::share_element_names(*game, other);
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
    : expected_(expected, actual), actual_(actual, expected),
      world_variables_(pair_up(expected_.game.world_variables, actual_.game.world_variables)),
      player_variables_(pair_up(expected_.game.player_variables, actual_.game.player_variables)) {
    const std::vector<sim::ObjectType>& types = actual_.game.types;
    for (const sim::ObjectType& type : expected_.game.types) {
        Counterpart& counterpart = counterparts_.emplace_back();
        if (const auto twin = std::ranges::find(types, type.name, &sim::ObjectType::name); twin != types.end()) {
            counterpart = {static_cast<std::uint16_t>(twin - types.begin()), pair_up(type.variables, twin->variables)};
        }
    }
}

Comparer::VariablePairs Comparer::pair_up(std::span<const sim::Variable> expected,
                                          std::span<const sim::Variable> actual) const {
    std::vector<VariablePair> pairs;
    for (const sim::Variable& variable : expected) {
        if (variable.name.starts_with('$')) {
            continue;
        }
        const auto twin = std::ranges::find(actual, variable.name, &sim::Variable::name);
        if (twin == actual.end()) {
            return std::nullopt;
        }
        const sim::ValuePlace ours(expected_.game, variable);
        const sim::ValuePlace theirs(actual_.game, *twin);
        pairs.push_back({ours, theirs, sim::mean_the_same(ours, theirs)});
    }
    return pairs;
}

// Spelling out every value at every tick would cost a hundred times the step itself.
bool Comparer::is_surely_same(const sim::ValuePlace& expected, const sim::ValuePlace& actual) const {
    if (expected.kind() != actual.kind()) {
        return false;
    }
    if (expected.kind() == sim::ValueKind::boolean) {
        return expected.get(expected_.cells) == actual.get(actual_.cells);
    }
    if (is_number(expected.kind())) {
        return std::ranges::equal(expected.in(expected_.cells), actual.in(actual_.cells));
    }
    if (!expected.has_parts()) {
        const auto text = [](const Side& side, const sim::ValuePlace& place) {
            return sim::describe_value(*side.world, side.game, place.type(), place.in(side.cells), side.owner);
        };
        return text(expected_, expected) == text(actual_, actual);
    }
    const std::uint32_t count = expected.count(expected_.cells);
    if (expected.kind() == sim::ValueKind::list && count != actual.count(actual_.cells)) {
        return false;
    }
    for (std::uint32_t index = 0; index < count; ++index) {
        const std::optional<std::uint32_t> twin = sim::same_part(expected, index, actual);
        if (!twin || !is_surely_same(expected.part(index), actual.part(*twin))) {
            return false;
        }
    }
    return true;
}

bool Comparer::are_surely_same(const VariablePairs& variables, std::span<const sim::Cell> expected,
                               std::span<const sim::Cell> actual) {
    expected_.cells = expected;
    actual_.cells = actual;
    return variables && std::ranges::all_of(*variables, [&](const VariablePair& pair) {
               return pair.is_same_in_cells ? std::ranges::equal(pair.expected.in(expected), pair.actual.in(actual))
                                            : is_surely_same(pair.expected, pair.actual);
           });
}

bool Comparer::is_surely_same(const sim::Object& expected, const sim::Object& actual) {
    const Counterpart& counterpart = counterparts_[expected.type];
    if (counterpart.type != actual.type) {
        return false;
    }
    for (std::size_t field = 0; field < sim::field_count; ++field) {
        const sim::FieldInfo& info = sim::fields()[field];
        if (info.is_internal) {
            continue;
        }
        const sim::Cell ours = sim::get_field(*expected_.world, expected, static_cast<sim::Field>(field));
        const sim::Cell theirs = sim::get_field(*actual_.world, actual, static_cast<sim::Field>(field));
        if (is_number(info.kind)
                ? ours != theirs
                : sim::describe_cell(*expected_.world, expected_.game, {info.kind}, ours, expected.type) !=
                      sim::describe_cell(*actual_.world, actual_.game, {info.kind}, theirs, actual.type)) {
            return false;
        }
    }
    expected_.owner = expected.type;
    actual_.owner = actual.type;
    return are_surely_same(counterpart.variables, sim::cells_of(*expected_.world, expected_.game, expected),
                           sim::cells_of(*actual_.world, actual_.game, actual));
}

std::optional<Difference> Comparer::compare_pair(const sim::Object* expected, const sim::Object* actual) {
    std::optional<Difference> difference;
    if (expected == nullptr) {
        difference = existence(sim::object_label(actual_.game, *actual), false);
    } else if (actual == nullptr) {
        difference = existence(sim::object_label(expected_.game, *expected), true);
    } else if (!is_surely_same(*expected, *actual)) {
        difference =
            compare_values(sim::object_label(expected_.game, *expected),
                           sim::describe_object(*expected_.world, expected_.game, *expected, sim::Listing::full),
                           sim::describe_object(*actual_.world, actual_.game, *actual, sim::Listing::full));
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

std::optional<Difference> Comparer::compare_players() {
    const sim::State& expected = *expected_.world;
    const sim::State& actual = *actual_.world;
    for (std::size_t seat = 0; seat < std::max(expected.players.size(), actual.players.size()); ++seat) {
        if (is_present(expected, seat) != is_present(actual, seat)) {
            return existence(player_label(seat), is_present(expected, seat));
        }
        if (is_present(expected, seat)) {
            const sim::Listing listing =
                are_surely_same(player_variables_, sim::cells_of_player(expected, expected_.game, seat),
                                sim::cells_of_player(actual, actual_.game, seat))
                    ? sim::Listing::none
                    : sim::Listing::full;
            if (auto difference =
                    compare_values(player_label(seat), sim::describe_player(expected, expected_.game, seat, listing),
                                   sim::describe_player(actual, actual_.game, seat, listing))) {
                return difference;
            }
        }
    }
    return std::nullopt;
}

std::optional<Difference> Comparer::compare_globals() {
    const bool is_same = are_surely_same(world_variables_, expected_.world->world_cells, actual_.world->world_cells);
    const sim::Listing listing = is_same ? sim::Listing::none : sim::Listing::full;
    return compare_values("world", sim::describe_globals(*expected_.world, expected_.game, listing),
                          sim::describe_globals(*actual_.world, actual_.game, listing));
}

std::optional<Difference> Comparer::first_difference(const sim::State& expected, const sim::State& actual) {
    expected_.look_at(expected);
    actual_.look_at(actual);
    std::optional<Difference> difference = compare_objects();
    expected_.owner = actual_.owner = sim::no_index;
    if (!difference) {
        difference = compare_players();
    }
    if (!difference) {
        difference = compare_globals();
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
