#include "cli/match/world_dump.h"

#include "content/text/diagnostics.h"
#include "record/playback.h"
#include "sim/canonical/canonical.h"
#include "sim/canonical/describe.h"

#include <fmt/format.h>

#include <algorithm>

namespace tactus::cli {
namespace {

using Values = std::vector<sim::NamedValue>;

bool is_in_play(const sim::Game& game, const sim::Object& object) {
    return object.exists() && game.types[object.type].role == sim::Role::object;
}

Json value_json(const sim::NamedValue& value) {
    using enum sim::ValueKind;
    if (value.kind == integer || value.kind == fixed || value.kind == vector || value.kind == boolean ||
        value.kind == array) {
        return Json::verbatim(value.text);
    }
    return value.text == "none" && value.kind != enumeration && value.kind != string ? Json() : Json(value.text);
}

/// The game's variables go in an object of their own, so that no name of a maker's can clash with ours.
Json with_values(Json json, const Values& values) {
    Json variables = Json::object();
    for (const sim::NamedValue& value : values) {
        (value.is_variable ? variables : json).add(value.name, value_json(value));
    }
    return json.add("variables", variables);
}

/// These are given even when a variable of the same name hides them.
Values with_essential_fields(const sim::State& world, const sim::Game& game, const sim::Object& object) {
    Values values = sim::describe_object(world, game, object);
    for (const sim::Field field : {sim::Field::y, sim::Field::x, sim::Field::state, sim::Field::type}) {
        const sim::FieldInfo& info = sim::fields()[static_cast<std::size_t>(field)];
        std::erase_if(values,
                      [&](const sim::NamedValue& value) { return !value.is_variable && value.name == info.name; });
        const sim::Cell cell = sim::get_field(world, object, field);
        values.insert(values.begin(), {std::string(info.name), info.kind,
                                       sim::describe_cell(world, game, {info.kind}, cell, object.type)});
    }
    return values;
}

Json object_json(const sim::State& world, const sim::Game& game, const sim::Object& object) {
    return with_values(Json::object().add("id", sim::object_label(game, object)),
                       with_essential_fields(world, game, object));
}

std::string line_of(std::string line, const Values& values) {
    for (const sim::NamedValue& value : values) {
        line += fmt::format(" {}={}", value.name,
                            value.kind == sim::ValueKind::string ? sim::in_quotes(value.text) : value.text);
    }
    return content::printable(line);
}

} // namespace

std::size_t count_objects(const sim::State& world, const sim::Game& game) {
    return static_cast<std::size_t>(
        std::ranges::count_if(world.objects, [&](const sim::Object& object) { return is_in_play(game, object); }));
}

Json world_json(const sim::State& world, const sim::Game& game) {
    Json match;
    Json objects = Json::array();
    for (const sim::Object& object : world.objects) {
        if (is_in_play(game, object)) {
            objects.push(object_json(world, game, object));
        } else if (object.exists()) {
            match = object_json(world, game, object);
        }
    }
    Json players = Json::array();
    for (std::size_t seat = 0; seat < world.players.size(); ++seat) {
        if (world.players[seat].is_present) {
            players.push(with_values(Json::object().add("player", seat + 1), sim::describe_player(world, game, seat)));
        }
    }
    return Json::object()
        .add("tick", world.tick)
        .add("hash", record::hash_text(sim::hash(world, game)))
        .add("world", with_values(Json::object(), sim::describe_globals(world, game)))
        .add("match", match)
        .add("players", players)
        .add("objects", objects);
}

std::string object_text(const sim::State& world, const sim::Game& game, const sim::Object& object) {
    Values values = with_essential_fields(world, game, object);
    std::erase_if(values, [&](const sim::NamedValue& value) {
        if (value.is_variable || value.name == "x" || value.name == "y") {
            return false;
        }
        const auto info = std::ranges::find(sim::fields(), value.name, &sim::FieldInfo::name);
        const auto field = static_cast<sim::Field>(info - sim::fields().begin());
        return info != sim::fields().end() &&
               (field == sim::Field::type || (field == sim::Field::level && world.levels.size() == 1) ||
                value.name.starts_with("body_") ||
                (field != sim::Field::state && field != sim::Field::action && field != sim::Field::level &&
                 sim::get_field(world, object, field) == info->initial));
    });
    return line_of(sim::object_label(game, object) + ':', values);
}

std::string player_text(const sim::State& world, const sim::Game& game, std::size_t seat) {
    return line_of(fmt::format("player {}:", seat + 1), sim::describe_player(world, game, seat));
}

std::string world_text(const sim::State& world, const sim::Game& game) {
    std::string text = fmt::format("tick {}, hash {}\n{}\n", world.tick, record::hash_text(sim::hash(world, game)),
                                   line_of("world:", sim::describe_globals(world, game)));
    for (std::size_t seat = 0; seat < world.players.size(); ++seat) {
        if (world.players[seat].is_present) {
            text += player_text(world, game, seat) + '\n';
        }
    }
    for (const sim::Object& object : world.objects) {
        if (object.exists()) {
            text += object_text(world, game, object) + '\n';
        }
    }
    return text;
}

} // namespace tactus::cli
