#pragma once

#include "sim/script/builtin.h"

#include <filesystem>
#include <optional>
#include <string>

namespace tactus::bench {

/// A statement that calls a builtin. Nothing for one that an object's `tick` cannot call, or whose job is the whole
/// world.
std::optional<std::string> call_of(const sim::Builtin& builtin);

/// Writes a game of `count` objects of the type Caller, at the same density whatever the count, among crates, lifts,
/// slopes and attacks. A Caller's first state calls nothing, and the state `Call<id>` calls that builtin in each tick.
void write_scene(const std::filesystem::path& folder, int count);

} // namespace tactus::bench
