#pragma once

#include "sim/fixed.h"

#include <string>
#include <vector>

namespace tactus::sim {

/// Something to hear or see that has no bearing on the game.
struct ViewEvent {
    enum class Kind : std::uint8_t { sound, effect, shake, flash, mark };

    std::uint64_t id = 0; ///< The same each time that this tick is simulated, so that it plays once.
    Kind kind = Kind::sound;
    std::uint32_t name = 0; ///< Index in Game::names.
    Fixed strength;         ///< A sound's volume, from 0 to 1; a shake's pixels; a flash's ticks.
    Vec2 position;
    std::int8_t facing = 1;
    std::uint16_t level = 0;
    bool is_everywhere = false; ///< It came from the match, and has no place.
    std::uint64_t source = 0;   ///< The object's key.
};

/// A script's `log`, or a fault that ended a script.
struct Note {
    /// A call that had not returned.
    struct Call {
        std::string function; ///< What was called.
        std::string file;     ///< Where from.
        std::uint32_t line = 0;
    };

    std::string message;
    std::string file; ///< Empty when no script was running.
    std::uint32_t line = 0;
    std::string object; ///< As object_label() gives it.
    std::uint64_t tick = 0;
    std::vector<Call> calls; ///< Of a fault, the innermost first.
};

/// "scripts/hero.tac:12: index 4 is outside 0 to 3 (Hero#1f3a09c2, tick 80)"
std::string to_string(const Note& note);

/// Whose saved variables scripts have erased, for the host to do the same in its store.
struct Erased {
    bool world = false;                 ///< And the objects'.
    bool everything = false;            ///< That, and every player's.
    std::vector<std::uint64_t> players; ///< By identity.
};

/// What the last step had to say. None of it is state.
struct Report {
    static constexpr std::size_t max_notes = 64;
    static constexpr std::size_t max_events = 4096;

    std::vector<ViewEvent> events;
    std::vector<Note> faults;
    std::vector<Note> logs;
    /// How many of each there was no room for. If any is not 0, one more of `logs`, with no file, says so.
    std::uint64_t events_dropped = 0;
    std::uint64_t faults_dropped = 0;
    std::uint64_t logs_dropped = 0;
    std::uint32_t touching_pairs = 0;
    bool wants_save = false; ///< A script has asked the host to write the save now.
    /// It was some tens of milliseconds of work, or more. Whoever has several ticks to take stops after such a one, and
    /// takes the rest later, so that a slow game cannot keep a player from leaving it.
    bool was_heavy = false;
    Erased erased;

    /// Empties it for the next tick, and keeps its memory.
    void clear();
    /// Whether there is room for one more. If there is none, it is counted as dropped.
    bool admits_event() { return admits(events.size(), max_events, events_dropped); }
    bool admits_fault() { return admits(faults.size(), max_notes, faults_dropped); }
    bool admits_log() { return admits(logs.size(), max_notes, logs_dropped); }
    /// Ends a tick's report: adds the log that says what was dropped, if anything was.
    void log_what_was_dropped(std::uint64_t tick);

private:
    static bool admits(std::size_t count, std::size_t limit, std::uint64_t& dropped) {
        dropped += count < limit ? 0U : 1U;
        return count < limit;
    }
};

} // namespace tactus::sim
