#pragma once

#include "base/result.h"
#include "content/game/loaded_game.h"
#include "sim/world.h"

#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <vector>

// Between a `--watch` window and a debugger, over a socket that only their user can open. The debugger plays a copy of
// the match, so all that it asks of the window is the inputs, and which tick to show.

namespace tactus::record {

/// Where the window that has this game's folder open listens.
std::filesystem::path window_socket(const std::filesystem::path& game_folder);

/// The window's side.
class WindowMatch {
public:
    virtual const content::LoadedGame& game() = 0;
    /// It changes whenever the past is rewritten or forgotten: by a reload, a restart, or playing on from a rewind.
    virtual std::uint64_t era() = 0;
    /// The oldest world of this era that is kept. It may move forward.
    virtual const sim::State& first_world() = 0;
    virtual std::uint64_t last_tick() = 0;
    /// Of the step from a tick that is from the first world's to before the last.
    virtual std::span<const sim::Input> inputs(std::uint64_t tick) = 0;
    /// Pauses, and shows a tick from the first world's to the last. The ticks after it are kept.
    virtual void show(std::uint64_t tick) = 0;
    /// Plays on from the last tick, in the same era.
    virtual void resume() = 0;

protected:
    ~WindowMatch() = default;
};

/// For os::LocalListener::serve_one().
std::string answer_debugger(WindowMatch& match, const std::string& line);

/// What a window has played since a debugger last asked.
struct WindowNews {
    struct Start {
        content::LoadedGame game; ///< Without art.
        sim::World world;
    };

    std::optional<Start> start; ///< If the steps do not follow those that came before.
    std::vector<std::vector<sim::Input>> steps;
};

/// The debugger's side.
class WindowLink {
public:
    explicit WindowLink(const std::filesystem::path& game_folder) : socket_(window_socket(game_folder)) {}

    /// A long match comes in several pieces.
    Result<WindowNews> fetch();
    Result<void> show(std::uint64_t tick) const;
    Result<void> resume() const;

private:
    std::filesystem::path socket_;
    std::optional<std::uint64_t> era_;
    std::uint64_t tick_ = 0; ///< That the fetched steps lead to.
};

} // namespace tactus::record
