#pragma once

#include "base/assert.h"
#include "sim/script/questions.h"
#include "sim/script/routine.h"
#include "sim/tick/workspace.h"

namespace tactus::sim {

/// Runs verified bytecode for one object at a time. A fault ends the script that made it, and nothing else.
class Machine {
public:
    explicit Machine(const Tick& tick);

    /// For a bot, which may read `view` but change only its own memory, `controls` and `commands`.
    Machine(const TickView& view, Report& report, Object& mind, std::span<Cell> memory, Controls& controls,
            std::vector<Input>& commands);

    /// For a client's code, which changes nothing. It runs as `self`, a copy of an object or a blank one.
    Machine(const TickView& view, Report& report, Object& self, Questions& questions);
    /// Runs a function that has no type and no parameters. Unless it faults, its result is in the first registers.
    bool evaluate(std::uint32_t slot, std::uint32_t function);
    /// For an answer that follows a Reference. It faults, and gives null, unless the cells are there.
    const Cell* referred_cells(Cell reference, std::uint64_t count);

    // Running scripts. In a bot, `slot` is its avatar's, or no_slot.

    /// Runs a new object's spawn handler, and enters its first state.
    void start(std::uint32_t slot);
    /// Enters its present state from the outside, leaving none.
    void enter_again(std::uint32_t slot);
    void tick_state(std::uint32_t slot);
    /// Those of Workspace::due_states that are still active when their turn comes.
    void tick_states(std::span<const std::uint32_t> due);
    void check_invariants(std::uint32_t slot);

    /// The handler that the object has for an event in its present state, or no_function.
    std::uint32_t handler_for(const Pending& event) const;
    /// Returns the handler's result, or 1 if there is no handler or it did not finish.
    Cell run_handler(std::uint32_t function, const Pending& event);
    Cell raise(const Pending& event) { return run_handler(handler_for(event), event); }

    /// Reports a fault that no line of script is to blame for.
    void report_fault(std::uint32_t slot, std::string message);

    /// Keeps the arguments of a long message for this tick, and gives the Reference that its handler takes. Nothing if
    /// there is no room.
    std::optional<Cell> keep_arguments(std::span<const Cell> arguments);

    // For builtins.

    const TickView& view() const { return view_; }
    const State& world() const { return view_.world; }
    const Game& game() const { return view_.game; }
    /// Only for those whose Effect is a change.
    const Tick& tick() const {
        TACTUS_DEBUG_ASSERT(tick_ != nullptr && !is_reading_only_);
        return *tick_;
    }
    Controls& controls() const {
        TACTUS_DEBUG_ASSERT(controls_ != nullptr);
        return *controls_;
    }
    std::uint64_t& random_stream() const { return self_->random; }

    /// The object that the builtin concerns. A bot with no avatar has a blank one, in no_slot.
    std::uint32_t subject_slot() const { return subject_slot_; }
    /// Spawning moves it.
    const Object& subject() const { return *subject_; }

    /// Ends the script once the builtin returns.
    void fault(std::string message);
    bool has_faulted() const { return has_faulted_; }
    /// Faults because the result of `what`, such as "lerp", does not fit in a cell.
    void fault_for_overflow(std::string_view what);
    /// Takes from the budgets, and faults if one is spent.
    bool charge(std::uint32_t units) {
        std::uint32_t& spent_by_all = view_.work.tick_budget_spent;
        if (units > game().object_budget - spent_ || units > game().tick_budget - spent_by_all) {
            return charge_past_budget(units);
        }
        spent_ += units;
        spent_by_all += units;
        return true;
    }
    /// For work that may look at every object.
    bool charge_for_all_objects() {
        return exert(world().objects.size()) && charge(1 + static_cast<std::uint32_t>(world().objects.size() / 64));
    }
    /// Takes from the tick's Effort, and faults if that is spent.
    bool exert(std::uint64_t units) {
        const bool may = view_.work.effort.spend(units);
        if (!may) {
            fault_for_effort();
        }
        return may;
    }
    // Each of these faults, and returns null or false, if the cell is not what it should be.
    const Object* need_object(Cell handle);
    const Player* need_player(Cell player);
    bool need_index(Cell index, std::size_t count, std::string_view what);

private:
    friend class WatchedRoutines;
    using Outcome = ScriptOutcome;
    struct CodePlace {
        std::uint32_t function = 0;
        std::size_t instruction = 0;
    };
    static constexpr std::uint64_t effort_of_builtin = 8;

    const Object& object_in(std::uint32_t slot) const { return slot == no_slot ? *self_ : view_.world.objects[slot]; }
    const Program& program() const { return *program_; }
    const ObjectType& own_type() const { return view_.type_of(*self_); }

    // states.cpp
    void begin(std::uint32_t slot);
    void find_self();
    void end(Outcome outcome);
    Outcome run(std::uint32_t function, bool is_tick = false);
    void run_ticks(std::span<const std::uint32_t> functions);
    void tick_late_state(std::uint32_t slot);
    void change_state();
    void leave_states(std::uint16_t target);
    bool enter_states(std::uint16_t target);

    // partial.cpp
    /// Whether a client is running an object that is not its own.
    bool lacks_secrets() const { return self_->lacks_secrets; }
    Outcome run_without_secrets(std::uint32_t function, bool is_tick);
    /// False if the builtin is to be called as in a whole world.
    bool call_builtin_partially(const Builtin& builtin, Cell* registers);

    // client_code.cpp
    void perform_for_client(Instruction instruction, Cell* registers, std::uint32_t depth);

    // interpreter.h
    template <bool is_watched = false>
    Outcome execute(std::uint32_t function, Cell* registers, std::uint32_t depth);

    // operations.cpp
    void perform(Instruction instruction, Cell* registers, CodePlace place);
    void call_builtin(Instruction instruction, Cell* registers);
    void access_indexed(Instruction instruction, Cell* registers, std::size_t register_count);
    void access_shared(Instruction instruction, Cell* registers);
    void load_level_cell(Instruction instruction, Cell* registers);
    void access_field(Instruction instruction, Cell* registers);
    void send(Instruction instruction, const Cell* registers);
    void send_command(std::uint32_t message, std::span<const Cell> arguments);
    bool may_send_to(Cell target);
    bool may_change() {
        if (tick_ == nullptr || is_reading_only_) {
            fault_for_change();
        }
        return !has_faulted_;
    }

    // references.cpp. `registers` are those of the function at `place`.
    void perform_on_cells(Instruction instruction, Cell* registers, CodePlace place, std::uint32_t depth);
    Cell address(Instruction instruction, const Cell* registers, std::uint32_t depth);
    /// These fault, and give null, unless the cells are there. Those of a passive object give null to change, too.
    const Cell* cells_at(Cell reference, std::uint64_t count);
    Cell* cells_to_change(Cell reference, std::uint64_t count);
    void copy_cells(Cell to, Cell from, std::uint32_t count);
    void send_long(Instruction instruction, const Cell* registers);

    // collections.cpp
    class CollectionOperation;
    void perform_on_collection(Instruction instruction, Cell* registers);

    // notes.cpp
    void fault_for_arithmetic(CodePlace place, Cell right);
    void fault_for_effort();
    bool charge_past_budget(std::uint32_t units);
    void fault_for_change();
    std::string fill(const Format& format, const Cell* values);
    void note_call(CodePlace place);
    Note note_at(CodePlace place, std::string message) const;
    Outcome stop(CodePlace place);

    TickView view_;
    const Program* program_ = &view_.game.program;
    const Routines* routines_; ///< Null for the compiler, which runs only pure builtins.
    Report& report_;
    const Tick* tick_ = nullptr;
    Controls* controls_ = nullptr;
    std::vector<Input>* commands_ = nullptr;
    Questions* questions_ = nullptr;

    std::uint32_t slot_ = no_slot;
    std::uint32_t subject_slot_ = no_slot;
    const Object* subject_ = nullptr;
    Object* self_ = nullptr;
    const Object* seen_ = nullptr; ///< Whose fields the script reads: itself, or a bot's avatar.
    Cell* own_ = nullptr;
    const Cell* registers_end_ = nullptr; ///< Of the function whose operation may follow a Reference.
    std::uint32_t spent_ = 0;
    std::uint16_t next_state_ = no_index;
    bool may_go_ = true;
    bool is_reading_only_ = false;
    bool has_faulted_ = false;
    bool is_noting_calls_ = false; ///< The fault that is ending the script has been reported.
    std::string fault_;
};

} // namespace tactus::sim
