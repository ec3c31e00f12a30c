#pragma once

#include "cli/common/json.h"
#include "sim/world.h"

#include <string>

namespace tactus::cli {

/// The objects in play. The match, which is the game's rules, is not one of them.
std::size_t count_objects(const sim::State& world, const sim::Game& game);

/// A whole world, as `replay dump`, `--trace` and an agent's `observe` give it.
Json world_json(const sim::State& world, const sim::Game& game);

/// The same for people, a line to each thing, without the fields that are at rest.
std::string world_text(const sim::State& world, const sim::Game& game);

/// One of those lines, without its newline.
std::string object_text(const sim::State& world, const sim::Game& game, const sim::Object& object);
std::string player_text(const sim::State& world, const sim::Game& game, std::size_t seat);

} // namespace tactus::cli
