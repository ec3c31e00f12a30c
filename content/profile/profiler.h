#pragma once

#include "sim/game.h"
#include "sim/script/watcher.h"

#include <chrono>
#include <ctime>
#include <string>
#include <vector>

namespace tactus::content {

struct ProfileRow {
    std::string_view kind; ///< "phase", "type" or "state"; or in Profile::code, "fn", "handler", "builtin" or "engine".
    std::string name;
    std::uint64_t calls = 0;
    double own_seconds = 0;   ///< Without the scripts that it calls. A script's includes the builtins that it calls.
    double total_seconds = 0; ///< With them.
};

/// Where the time of some ticks went. Each list has the costliest first.
struct Profile {
    std::uint64_t ticks = 0;
    double seconds = 0;
    std::vector<ProfileRow> phases; ///< These three are in the order of total_seconds.
    std::vector<ProfileRow> types;
    std::vector<ProfileRow> states;
    std::vector<ProfileRow> code; ///< In the order of own_seconds. An "engine" row is a phase, less its scripts.
};

/// Times every phase, script and builtin of the steps that are taken, and the bots that think, with game().
class Profiler final : private sim::Watcher {
public:
    explicit Profiler(const sim::Game& game);
    Profiler(const Profiler&) = delete;
    Profiler& operator=(const Profiler&) = delete;

    /// It plays exactly as the game that it is a copy of, on the same worlds. Use it on one thread.
    const sim::Game& game() const { return game_; }

    // Call these between steps.

    void clear();
    Profile profile() const;
    /// A line for each stack, `tick;states;Bat;Bat.Fly;chase 1200`, in nanoseconds, as flame graph viewers read.
    std::string folded_stacks() const;

private:
    using Clock = std::chrono::steady_clock;
    enum class Kind : std::uint8_t { root, phase, type, state, handler, function, builtin };

    /// One stack. Its parent comes before it in `nodes_`.
    struct Node {
        Kind kind = Kind::root;
        std::uint32_t id = 0; ///< A stage, type, function or builtin; or a type in the high half and its state.
        std::uint32_t parent = 0;
        std::uint32_t first_child = 0; ///< These two are 0 for none.
        std::uint32_t next_sibling = 0;
        std::uint64_t calls = 0;
        std::uint64_t readings = 0; ///< Of the clock, each of which adds its own cost to `time`.
        Clock::duration time{};
    };

    void begin_stage(const sim::TickView& view, sim::Stage stage) override;
    void enter(const sim::Call& call) override;
    void leave(const sim::Call& call) override;
    void enter_builtin(const sim::Builtin& builtin) override;
    void leave_builtin() override;

    void start_clock();
    void stop_clock();
    /// How long the system has kept this program waiting, since the last call.
    Clock::duration take_time_lost();
    void descend(Kind kind, std::uint32_t id);
    void measure_overhead();
    std::string name_of(const Node& node) const;
    double seconds_of(const Node& node) const;

    sim::Game game_;
    std::vector<Node> nodes_;
    std::uint32_t current_ = 0;
    std::vector<std::uint32_t> callers_; ///< What `current_` was before each call that is running.
    std::uint64_t ticks_ = 0;
    Clock::time_point started_;
    Clock::time_point stopped_;
    Clock::time_point checked_; ///< These two are of the last take_time_lost().
    std::clock_t checked_processor_ = 0;
    bool has_processor_clock_ = false; ///< One that counts microseconds, which Windows lacks.
    double seconds_per_reading_ = 0;
};

} // namespace tactus::content
