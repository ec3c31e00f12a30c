#pragma once

#include "content/game/loaded_game.h"
#include "sim/world.h"

#include <filesystem>
#include <functional>
#include <memory>

namespace tactus::bench {

/// One world of a trial, as it is drawn, or as the server or an offline game has it.
struct Sight {
    const sim::Game& game;
    const sim::State& world;
    std::span<const sim::ViewEvent> events; ///< That began with this tick.
    std::uint64_t start_tick = 0;           ///< Of the trial.

    const sim::Object* avatar(std::size_t seat = 0) const { return sim::find(world, world.players[seat].avatar); }
    const sim::Object* first(std::string_view type) const;
    sim::Cell variable(const sim::Object& object, std::string_view name) const;
    bool is_in(const sim::Object* object, std::string_view state) const;
};

/// A player meets one thing, in a bare level of an example game whose scripts are unchanged.
struct Encounter {
    std::string name;
    std::shared_ptr<const content::LoadedGame> game;
    std::vector<std::string> options;
    /// The command that each player begins with, if any. With two, the second player is the target, and stands still.
    std::vector<std::string> openings;
    std::string probe;        ///< The type that makes the contact. Empty for the avatar.
    std::string target;       ///< The type that it meets. Empty for the second player.
    std::uint64_t ticks = 60; ///< Of one trial.

    /// What the player holds, from what is drawn. `whim` is from 0 to 99, and differs from trial to trial.
    std::function<sim::Controls(const Sight& sight, int whim)> steer;
    std::function<bool(const Sight& sight)> has_responded;
};

/// `project` is the folder that holds games/.
std::vector<Encounter> make_encounters(const std::filesystem::path& project);

/// Throws if it cannot.
content::LoadedGame load_example(const std::filesystem::path& folder);

} // namespace tactus::bench
