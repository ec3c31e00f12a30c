#pragma once

#include "cli/dap/evaluator.h"
#include "cli/dap/timeline.h"

#include <set>

namespace tactus::cli::dap {

/// A place in a match.
struct Moment {
    std::uint64_t step = 0;  ///< 0 starts the match, and n leads to tick n.
    std::uint64_t event = 0; ///< As the Tracer numbers them; 0 is before the step.

    friend auto operator<=>(Moment, Moment) = default;
};

struct Breakpoint {
    int id = 0;
    std::vector<CodePlace> places;
    std::string condition;
    std::string log; ///< If it is not empty, this is printed with its `{values}`, and nothing stops.
};

/// It stops just after a value has changed, whichever way the debugger is going.
struct DataBreakpoint {
    int id = 0;
    Value value;
    std::string condition; ///< As its object would test it.
};

/// Why the debugger has stopped.
struct Cause {
    enum class Kind : std::uint8_t { entry, pause, step, breakpoint, change, fault, start, end };

    Kind kind = Kind::entry;
    std::string text;
    std::vector<int> breakpoints;
    sim::ObjectId object; ///< Whose value has changed.
};

/// All that can be seen at one moment.
struct Stop {
    Moment moment;
    Cause cause;
    sim::State world;
    std::vector<Frame> frames; ///< The innermost first. Outside any script, there is one for the engine.
    Thread thread;
    std::optional<sim::Hit> hit;
};

/// Moves through a match, either way. It never halts a step: it plays whole steps to find where it should stop, and
/// plays that one again to copy what is there. So no step can differ from one that nobody watches.
class Debugger {
public:
    enum class Motion : std::uint8_t { run, step_in, step_over, step_out, run_back, step_back };
    enum class Progress : std::uint8_t { moving, waiting, stopped, replaced };

    /// It is stopped at the beginning.
    explicit Debugger(Debuggee debuggee);
    Debugger(const Debugger&) = delete;
    Debugger& operator=(const Debugger&) = delete;

    const sim::Game& game() const { return evaluator_.game(); }
    const CodeMap& map() const { return map_; }
    Evaluator& evaluator() { return evaluator_; }
    InputSource& source() const { return *debuggee_.source; }
    /// The last one, while it moves.
    const Stop& stop() const { return stop_; }

    void set_breakpoints(std::vector<Breakpoint> breakpoints);
    void set_data_breakpoints(std::vector<DataBreakpoint> breakpoints) { data_breakpoints_ = std::move(breakpoints); }
    void set_stops_on_faults(bool stops) { stops_on_faults_ = stops; }

    /// Sets off from stop(). Then call advance(), which plays about one step, until it has stopped.
    void start(Motion motion);
    Progress advance();
    /// Stops between the two ticks that it has come to.
    void pause();
    /// Stops before a tick, or as near to it as the match goes.
    void go_to(std::uint64_t tick);

    /// What scripts and breakpoints have logged on the way forward.
    std::vector<std::string> take_output();

private:
    struct Found {
        Moment moment;
        Cause cause;
    };

    // debugger.cpp
    bool is_backwards() const { return motion_ == Motion::run_back || motion_ == Motion::step_back; }
    bool is_stepping() const { return motion_ != Motion::run && motion_ != Motion::run_back; }
    Moment beginning() const;
    void set_off(bool follows);
    Progress advance_forwards();
    Progress advance_backwards();
    /// Readies the world and the inputs for a step.
    InputSource::Supply approach(std::uint64_t step);
    void play(std::uint64_t step, std::function<void(Tracer::Event)> listener);
    void stop_at(Moment moment, Cause cause);

    // search.cpp
    /// Plays a step, and keeps the cause to stop that is nearest to stop() in `found_`.
    void search(std::uint64_t step);
    bool is_ahead(Moment moment) const;
    void offer(Moment moment, Cause cause);
    void look_at_statement(Moment moment);
    bool ends_step(Moment moment, const Thread& thread);
    bool is_still_waiting(const sim::State& world) const;
    void look_at_data(Moment moment, std::vector<std::vector<sim::Cell>>& before);
    bool holds(const std::string& condition, const Frame& frame);
    std::string filled(const std::string& message);

    Debuggee debuggee_;
    CodeMap map_;
    Evaluator evaluator_;
    Timeline timeline_;
    Tracer tracer_;
    sim::Game watched_;
    bool has_start_; ///< The first world is what start_world() makes, so step 0 can be played.
    sim::World world_;
    std::vector<sim::Input> inputs_;
    Stop stop_;

    std::vector<Breakpoint> breakpoints_;
    std::multimap<CodePlace, std::size_t> breakpoints_at_;
    std::vector<DataBreakpoint> data_breakpoints_;
    bool stops_on_faults_ = true;
    std::set<std::string> complaints_; ///< About conditions. Each is printed once.

    // Of the motion.
    Motion motion_ = Motion::run;
    bool follows_ = false; ///< A step keeps to the object that it began in.
    std::uint64_t next_step_ = 0;
    /// Backwards, steps are searched forwards in stretches, and these two bound one. Forwards, the first is where a
    /// step goes back to if its object does not run again.
    std::uint64_t first_step_ = 0;
    std::uint64_t last_step_ = 0;
    std::optional<Found> found_;
    std::vector<sim::Cell> read_cells_;                ///< Kept only for its memory.
    std::vector<std::pair<Moment, std::string>> said_; ///< Some may be after where it will stop.
    std::vector<std::string> output_;
};

/// What the engine does in a stage: "the physics, moving bodies".
std::string_view describe(sim::Stage stage);

} // namespace tactus::cli::dap
