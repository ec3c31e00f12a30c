#include "sim/life/animate.h"
#include "sim/physics/tile_grid.h"
#include "sim/script/machine.h"
#include "sim/tick/late_start.h"

// The machine's outer half: which function runs for a state or an event, and changes of state.

namespace tactus::sim {
namespace {

bool filters_by_type(Event event) {
    return event == Event::touch || event == Event::hit || event == Event::strike || event == Event::allow_hit ||
           event == Event::allow_strike || event == Event::crush;
}

bool matches(const Game& game, const Handler& handler, const Pending& event) {
    if (handler.event != event.event) {
        return false;
    }
    return handler.filter == Handler::any || handler.filter == event.subject ||
           (filters_by_type(event.event) &&
            derives_from(game, static_cast<std::uint16_t>(event.subject), static_cast<std::uint16_t>(handler.filter)));
}

bool is_above(const ObjectType& type, std::uint16_t ancestor, std::uint16_t state) {
    do {
        state = type.states[state].parent;
    } while (state != ancestor && state != no_index);
    return state == ancestor;
}

} // namespace

Machine::Machine(const Tick& tick)
    : view_(tick), routines_(tick.game.routines.get()), report_(tick.report), tick_(&tick) {}

Machine::Machine(const TickView& view, Report& report, Object& mind, std::span<Cell> memory, Controls& controls,
                 std::vector<Input>& commands)
    : view_(view), routines_(view.game.routines.get()), report_(report), controls_(&controls), commands_(&commands),
      self_(&mind), own_(memory.data()) {}

void Machine::begin(std::uint32_t slot) {
    TACTUS_DEBUG_ASSERT(!has_faulted_ && !is_reading_only_); // The last script has been wound up.
    slot_ = slot;
    may_go_ = true;
    if (tick_ != nullptr) {
        TACTUS_DEBUG_ASSERT(slot < world().objects.size() && world().objects[slot].exists());
        TACTUS_DEBUG_ASSERT(slot < view_.work.budget_spent.size());
        spent_ = view_.work.budget_spent[slot];
        find_self();
    } else {
        seen_ = &object_in(slot);
    }
}

void Machine::find_self() {
    seen_ = self_ = &tick_->world.objects[slot_];
    TACTUS_DEBUG_ASSERT(self_->cells + own_type().initial_cells.size() <= world().cells.size());
    own_ = tick_->world.cells.data() + self_->cells;
}

void Machine::end(Outcome outcome) {
    if (outcome == Outcome::went) {
        change_state();
    }
    TACTUS_DEBUG_ASSERT(!has_faulted_ && spent_ <= game().object_budget);
    TACTUS_DEBUG_ASSERT(view_.work.tick_budget_spent <= game().tick_budget);
    if (tick_ != nullptr) {
        view_.work.budget_spent[slot_] = spent_;
    }
}

/// Its arguments are in the first registers already.
Machine::Outcome Machine::run(std::uint32_t function, bool is_tick) {
    if (function == no_function) {
        return Outcome::finished;
    }
    if (lacks_secrets()) [[unlikely]] {
        return run_without_secrets(function, is_tick);
    }
    return execute(function, view_.work.registers.data(), 0);
}

void Machine::start(std::uint32_t slot) {
    begin(slot);
    const ObjectType& type = own_type();
    if (tick_ != nullptr && self_->action != no_index) {
        note_action_start(*tick_, *self_);
    }
    const bool may_look = view_.work.effort.spend(type.handlers.size() / 4);
    const auto spawn = may_look ? std::ranges::find(type.handlers, Event::spawn, &Handler::event) : type.handlers.end();
    Outcome outcome = run(spawn == type.handlers.end() ? no_function : spawn->function);
    if (outcome != Outcome::went && type.first_state != no_index) {
        next_state_ = type.first_state;
        outcome = Outcome::went;
    }
    end(outcome);
}

void Machine::enter_again(std::uint32_t slot) {
    begin(slot);
    next_state_ = self_->state;
    self_->state = no_index;
    end(Outcome::went);
}

void Machine::run_ticks(std::span<const std::uint32_t> functions) {
    Outcome outcome = Outcome::finished;
    for (const std::uint32_t function : functions) {
        outcome = run(function, true);
        if (outcome != Outcome::finished) {
            break;
        }
    }
    end(outcome);
}

[[gnu::flatten]] void Machine::tick_state(std::uint32_t slot) {
    begin(slot);
    TACTUS_DEBUG_ASSERT(self_->state < own_type().states.size());
    run_ticks(own_type().states[self_->state].tick_chain);
}

/// The states that it has just entered sit this tick out. Their parents go on.
[[gnu::noinline]] void Machine::tick_late_state(std::uint32_t slot) {
    if (!is_active(world().objects[slot])) {
        return;
    }
    begin(slot);
    const LateStart late = LateStart::from_cell(extra(world(), *self_, Field::late_start));
    set_extra(tick_->world, *self_, Field::late_start, 0);
    const std::span<const std::uint32_t> chain = own_type().states[self_->state].tick_chain;
    run_ticks(chain.first(std::min(late.running_ticks, chain.size())));
}

[[gnu::flatten]] void Machine::tick_states(std::span<const std::uint32_t> due) {
    for (const std::uint32_t slot : due) {
        if ((slot & Workspace::late_state) != 0) {
            tick_late_state(slot & ~Workspace::late_state);
        } else if (is_active(tick_->world.objects[slot])) {
            tick_state(slot);
        }
    }
}

void Machine::check_invariants(std::uint32_t slot) {
    begin(slot);
    is_reading_only_ = true;
    may_go_ = false;
    const ObjectType& type = own_type();
    const auto check = [this](const std::vector<Handler>& handlers) {
        if (!view_.work.effort.spend(handlers.size())) {
            return;
        }
        for (const Handler& handler : handlers) {
            run(handler.event == Event::invariant ? handler.function : no_function);
        }
    };
    for (std::uint16_t state = self_->state; state != no_index; state = type.states[state].parent) {
        check(type.states[state].handlers);
    }
    check(type.handlers);
    is_reading_only_ = false;
}

std::uint32_t Machine::handler_for(const Pending& event) const {
    const Object& object = world().objects[event.slot];
    const ObjectType& type = view_.type_of(object);
    if (!type.handles(event.event)) {
        return no_function;
    }
    for (std::uint16_t state = object.state;; state = type.states[state].parent) {
        const std::vector<Handler>& handlers = state == no_index ? type.handlers : type.states[state].handlers;
        if (!view_.work.effort.spend(handlers.size())) {
            return no_function;
        }
        for (const Handler& handler : handlers) {
            if (matches(game(), handler, event)) {
                return handler.function;
            }
        }
        if (state == no_index) {
            return no_function;
        }
    }
}

[[gnu::flatten]] Cell Machine::run_handler(std::uint32_t function, const Pending& event) {
    if (function == no_function) {
        return 1;
    }
    begin(event.slot);
#pragma GCC unroll 8 // Cell by cell: a wider load of what was only just stored would stall.
    for (std::size_t index = 0; index < event.arguments.size(); ++index) {
        view_.work.registers[index] = event.arguments[index];
    }
    if (const std::uint16_t level = world().objects[event.slot].level;
        event.event == Event::tile && game().levels[level].grid) {
        const Vec2 at =
            TileGrid(view_, level)
                .point_of(static_cast<std::uint16_t>(event.subject), {{event.arguments[1]}, {event.arguments[2]}});
        view_.work.registers[1] = at.x.raw;
        view_.work.registers[2] = at.y.raw;
    }
    is_reading_only_ = event.event == Event::allow_hit || event.event == Event::allow_strike;
    may_go_ = !is_reading_only_;
    const Outcome outcome = run(function);
    is_reading_only_ = false;
    const Cell result = outcome == Outcome::finished ? view_.work.registers[0] : 1;
    end(outcome);
    return result;
}

[[gnu::noinline]] void Machine::change_state() {
    const bool is_early = tick_ != nullptr && is_before_its_turn(*tick_, *self_);
    std::uint16_t kept = self_->state; // The innermost state that it never left.
    // An enter may go on to another state. Each goto has been charged for, so a cycle runs out of budget.
    for (bool went = true; went;) {
        const std::uint16_t target = next_state_;
        TACTUS_DEBUG_ASSERT(target < own_type().states.size());
        leave_states(target);
        if (kept != no_index && (self_->state == no_index || is_above(own_type(), self_->state, kept))) {
            kept = self_->state;
        }
        self_->state_time = 0;
        if (tick_ != nullptr) {
            start_swing(*tick_, *self_);
        }
        went = enter_states(target);
    }
    if (tick_ != nullptr) {
        note_state_start(*tick_, *self_, kept, is_early);
    }
}

void Machine::leave_states(std::uint16_t target) {
    const ObjectType& type = own_type();
    may_go_ = false;
    while (self_->state != no_index && !is_above(type, self_->state, target)) {
        const StateDef& state = type.states[self_->state];
        run(state.exit);
        self_->state = state.parent;
    }
    may_go_ = true;
}

/// True if one of them went elsewhere.
bool Machine::enter_states(std::uint16_t target) {
    const ObjectType& type = own_type();
    std::array<std::uint16_t, limits::state_depth> chain{};
    std::size_t count = 0;
    std::uint16_t shown = no_index; // The innermost with an action of its own.
    for (std::uint16_t state = target; state != self_->state; state = type.states[state].parent) {
        TACTUS_DEBUG_ASSERT(count < chain.size() && state != no_index); // It was left in a parent of the target.
        chain[count++] = state;
        shown = shown == no_index && type.states[state].action != no_index ? state : shown;
    }
    while (count > 0) {
        self_->state = chain[--count];
        const StateDef& state = type.states[self_->state];
        if (self_->state == shown && tick_ != nullptr) {
            start_action(*tick_, slot_, state.action);
        }
        if (run(state.enter) == Outcome::went) {
            return true;
        }
    }
    TACTUS_DEBUG_ASSERT(self_->state == target);
    return false;
}

} // namespace tactus::sim
