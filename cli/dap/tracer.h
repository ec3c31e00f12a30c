#pragma once

#include "cli/dap/code_map.h"
#include "sim/script/watcher.h"

#include <functional>

namespace tactus::cli::dap {

/// A call as its writer sees it. A fn that waits has one too, though it is compiled into its caller.
struct Frame {
    std::string name;
    CodePlace place; ///< It has no function if the engine is running, and may have no statement.
    sim::SourceLine line;
    std::uint32_t column = 1;
    sim::ObjectId object;
    std::vector<std::vector<sim::Cell>> locals; ///< As the statement lists them.
};

/// Whose script is running, and how deep.
struct Thread {
    sim::ObjectId object;
    std::uint32_t depth = 0;              ///< Frames.
    std::uint64_t began = 0;              ///< The event after which the outermost was entered.
    std::uint32_t run = sim::no_function; ///< The outermost, if it is a `run` block that waits.
    bool is_resumed = false;              ///< That began in an earlier tick.
};

/// Follows a step, and numbers the places in it at which a debugger can stop. The same step always has the same events.
class Tracer final : public sim::Watcher {
public:
    enum class Event : std::uint8_t {
        done,      ///< A piece of the innermost statement, or with no script running, of the engine's work.
        statement, ///< The innermost is about to start.
        fault,
    };

    explicit Tracer(const CodeMap& map) : map_(map) {}

    /// Call it before each step. The first event is number 1.
    void listen(std::function<void(Event)> listener);

    // For the listener.
    std::uint64_t event() const { return event_; }
    const sim::World& world() const { return *world_; }
    const sim::Hit* hit() const { return work_->current_hit; }
    sim::Stage stage() const { return stage_; }
    const std::string& fault_message() const { return fault_; }
    bool is_in_script() const { return !calls_.empty(); }
    /// Only if it is_in_script().
    CodePlace place() const { return {calls_.back().function, calls_.back().statement}; }
    Thread thread() const;
    /// The innermost first.
    std::vector<Frame> frames() const;
    /// The innermost, with only those locals whose names are in `text`.
    Frame frame_for(std::string_view text) const;
    /// The event at which the object took the `goto` that is changing its state now, and its line.
    std::optional<std::pair<std::uint64_t, sim::SourceLine>> goto_of(sim::ObjectId object) const;

private:
    struct Running {
        std::uint32_t function = 0;
        std::uint32_t slot = 0;
        const sim::Cell* registers = nullptr;
        std::uint64_t began = 0;
        bool is_resumed = false;
        std::size_t instruction = 0;
        std::uint32_t statement = no_statement;
    };

    void begin_stage(const sim::TickView& view, sim::Stage stage) override;
    void enter(const sim::Call& call) override;
    void leave(const sim::Call& call) override;
    void instruction(std::size_t index) override;
    void fault(std::size_t index, const std::string& message) override;

    void tell(Event event) { ++event_, listener_(event); }
    Frame frame_at(std::size_t depth, std::uint32_t statement, std::optional<std::string_view> text) const;
    std::vector<sim::Cell> read(std::size_t depth, const LocalPlace& local) const;
    std::span<const sim::Cell> cells_in_space(sim::Reference reference, std::uint32_t slot) const;

    const CodeMap& map_;
    std::function<void(Event)> listener_;
    const sim::World* world_ = nullptr;
    const sim::Game* game_ = nullptr;
    const sim::Workspace* work_ = nullptr;
    sim::Stage stage_ = sim::Stage::none;
    std::uint64_t event_ = 0;
    std::vector<Running> calls_;
    std::string fault_;
    std::uint32_t goto_slot_ = sim::no_slot;
    std::pair<std::uint64_t, sim::SourceLine> goto_;
};

} // namespace tactus::cli::dap
