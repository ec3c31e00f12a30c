#include "cli/dap/scopes.h"

#include "base/parse_number.h"
#include "sim/canonical/describe.h"

#include <algorithm>
#include <limits>

namespace tactus::cli::dap {
namespace {

std::optional<Value> value_named(const std::vector<Value>& values, const std::string& name) {
    const auto found = std::ranges::find(values, name, &Value::name);
    return found == values.end() ? std::nullopt : std::optional(*found);
}

/// Named so that it says whose it is, at any moment.
std::optional<Value> named_in_full(std::optional<Value> value, const sim::State& world) {
    if (value && !value->expression.empty()) {
        const sim::Object* object = find(world, value->owner.object);
        const bool has_label = value->expression.find('#') != std::string::npos;
        value->name = (object != nullptr && !has_label ? object_label(value->place.game(), *object) + "." : "") +
                      value->expression;
    }
    return value;
}

} // namespace

std::vector<std::pair<std::string, std::vector<Value>>> Scopes::groups_of(const Frame& frame) const {
    const sim::State& world = debugger_.stop().world;
    const sim::Game& game = debugger_.game();
    const sim::Object* object = sim::find(world, frame.object);
    std::vector<std::pair<std::string, std::vector<Value>>> groups;
    if (frame.place.statement != no_statement && debugger_.map().has_source()) {
        std::vector<Value>& locals = groups.emplace_back("Locals", std::vector<Value>()).second;
        for (std::size_t index = 0; index < frame.locals.size(); ++index) {
            const LocalPlace& local = debugger_.map().at(frame.place).locals[index];
            const bool is_kept = local.home == LocalPlace::Home::object;
            locals.push_back({local.variable.name,
                              local.variable.name,
                              {game, local.variable},
                              std::make_shared<const std::vector<sim::Cell>>(frame.locals[index]),
                              object != nullptr ? object->type : sim::no_index,
                              is_kept ? Owner{Owner::Kind::variables, frame.object, 0, local.offset} : Owner{}});
        }
    }
    if (object != nullptr) {
        groups.emplace_back("Object " + object_label(game, *object), values_of_object(world, game, frame.object, ""));
        if (object->player != 0 && world.players[object->player - 1U].is_present) {
            groups.emplace_back("Player " + std::to_string(object->player),
                                values_of_player(world, game, object->player - 1U, "player."));
        }
    }
    groups.emplace_back("World", values_of_world(world, game));
    std::vector<Value>& everyone = groups.emplace_back("All players and objects", std::vector<Value>()).second;
    for (std::size_t seat = 0; seat < world.players.size(); ++seat) {
        if (world.players[seat].is_present) {
            const std::string name = "player " + std::to_string(seat + 1);
            everyone.push_back(lone_value(game, name, sim::ValueKind::player, static_cast<sim::Cell>(seat + 1)));
            everyone.back().expression = name;
        }
    }
    for (std::uint32_t slot = 0; slot < world.objects.size(); ++slot) {
        if (world.objects[slot].exists()) {
            const std::string label = object_label(game, world.objects[slot]);
            everyone.push_back(lone_value(game, label, sim::ValueKind::object, id_of(world, slot).cell()));
            everyone.back().expression = label;
        }
    }
    return groups;
}

Json Scopes::scopes_of(const Frame& frame) {
    Json scopes = Json::array();
    for (auto& [name, values] : groups_of(frame)) {
        nodes_.push_back({std::move(values), true});
        Json scope = Json::object().add("name", name).add("variablesReference", nodes_.size());
        scope.add("expensive", name.starts_with("All "));
        scopes.push(name == "Locals" ? scope.add("presentationHint", "locals") : scope);
    }
    return scopes;
}

void Scopes::describe(const Value& value, Json& json) {
    const bool opens = can_open(value, debugger_.stop().world);
    if (opens) {
        nodes_.push_back({{value}});
    }
    json.add("type", spell_type(value.place)).add("variablesReference", opens ? nodes_.size() : 0);
    if (const std::uint32_t elements = count_elements(value); elements != 0) {
        json.add("indexedVariables", elements);
    }
}

Result<Json> Scopes::variables(std::uint64_t reference, std::uint32_t first, std::uint32_t count) {
    if (reference == 0 || reference > nodes_.size()) {
        return Error{"these variables are of an earlier stop"};
    }
    const sim::State& world = debugger_.stop().world;
    const Node& node = nodes_[static_cast<std::size_t>(reference - 1)];
    const std::vector<Value> values = node.is_scope ? node.values : open(node.values[0], world, first, count);
    Json list = Json::array();
    for (const Value& value : values) {
        Json variable = Json::object().add("name", value.name).add("value", show(value, world));
        if (!value.expression.empty() && !value.expression.starts_with("player ")) { // No expression names a seat.
            variable.add("evaluateName", value.expression);
        }
        describe(value, variable);
        list.push(variable);
    }
    return list;
}

std::optional<Value> Scopes::part_named(const Value& whole, const std::string& name) const {
    const sim::State& world = debugger_.stop().world;
    if (name.size() > 2 && whole.place.has_elements()) {
        if (const auto index = parse_number<std::uint32_t>(name.substr(1, name.size() - 2))) {
            const std::vector<Value> element = open(whole, world, *index, 1);
            return element.empty() ? std::nullopt : std::optional(element[0]);
        }
    }
    return value_named(open(whole, world, 0, std::numeric_limits<std::uint32_t>::max()), name);
}

std::optional<Value> Scopes::find(std::uint64_t reference, const std::string& name) const {
    if (reference == 0 || reference > nodes_.size()) {
        return std::nullopt;
    }
    const Node& node = nodes_[static_cast<std::size_t>(reference - 1)];
    return named_in_full(node.is_scope ? value_named(node.values, name) : part_named(node.values[0], name),
                         debugger_.stop().world);
}

std::optional<Value> Scopes::find(const Frame& frame, const std::string& path) const {
    std::size_t end = std::min(path.find_first_of(".["), path.size());
    std::optional<Value> value;
    for (const auto& [title, values] : groups_of(frame)) {
        value = value || title.starts_with("Player") ? value : value_named(values, path.substr(0, end));
    }
    if (!value && path.substr(0, end) == "self") {
        value = lone_value(debugger_.game(), "self", sim::ValueKind::object, frame.object.cell());
    }
    while (value && end < path.size()) {
        const std::size_t start = end + (path[end] == '.' ? 1 : 0);
        end = std::min(path.find_first_of(".[", end + 1), path.size());
        value = part_named(*value, path.substr(start, end - start));
    }
    return named_in_full(value, debugger_.stop().world);
}

} // namespace tactus::cli::dap
