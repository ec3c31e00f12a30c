#pragma once

#include "content/script/debug/kept_scripts.h"
#include "sim/world.h"

#include <filesystem>
#include <memory>

namespace tactus::cli::dap {

struct Debuggee;

/// Where the inputs of a match come from.
class InputSource {
public:
    enum class Supply : std::uint8_t {
        ready,
        later,    ///< The tick has not been played yet.
        over,     ///< The match ends here.
        replaced, ///< By successor().
    };

    virtual ~InputSource() = default;

    /// Those of the step from `world`, which may be of any tick that the match has had.
    virtual Supply inputs(const sim::World& world, std::vector<sim::Input>& inputs) = 0;
    /// Moves `world` on to a later one that is stored, no later than `tick`, if there is one.
    virtual void skip(sim::World& /*world*/, std::uint64_t /*tick*/) {}
    /// The debugger has stopped in this tick.
    virtual void show(std::uint64_t /*tick*/) {}
    virtual Debuggee successor();

    std::vector<std::string> notes;     ///< For the user, who has not seen them yet.
    std::optional<std::string> failure; ///< Why it is over, if that is not as it should be.
};

/// A match to debug.
struct Debuggee {
    sim::Game game;
    sim::World first;
    content::KeptScripts scripts; ///< None, unless they are those of `game`.
    std::unique_ptr<InputSource> source;
    std::uint64_t present = 0; ///< The tick that a window has come to.
};

struct LaunchOptions {
    std::filesystem::path program; ///< A game, a scenario or a replay.
    std::filesystem::path game;    ///< The folder with its scripts, if that is not where they would be looked for.
    std::filesystem::path inputs;  ///< A scenario to play a game by.
    std::string level;
    std::optional<std::string> bots;
    std::optional<std::uint64_t> seed;
    std::optional<std::uint64_t> ticks;
};

Result<Debuggee> launch(const LaunchOptions& options);

/// To the `--watch` window that has this folder open.
Result<Debuggee> attach(const std::filesystem::path& folder);

/// Gives a match whose game came as a pack the scripts in a folder, if they are that game's. Otherwise it leaves a
/// note that says what is missing and why.
void borrow_scripts(Debuggee& debuggee, const std::filesystem::path& folder);

} // namespace tactus::cli::dap
