#pragma once

#include "sim/math/checked.h"
#include "sim/script/machine.h"
#include "sim/script/watcher.h"

// The machine's inner loop. prepare() has checked every operand that is known before the run. It is compiled
// twice: in interpreter.cpp, and for a Watcher in sim/watch, which no player links.

namespace tactus::sim {
namespace interpreter {

/// A type for each of checked.h's functions, so that it is inlined.
template <bool (*fits)(Cell, Cell, Cell&)>
struct Checked {
    bool operator()(Cell left, Cell right, Cell& result) const { return fits(left, right, result); }
};

inline bool is_taken(Op jump, Cell a, Cell b) {
    switch (jump) {
    case Op::jump_if: return a != 0;
    case Op::jump_unless: return a == 0;
    case Op::jump_if_equal: return a == b;
    case Op::jump_if_not_equal: return a != b;
    case Op::jump_if_less: return a < b;
    case Op::jump_if_less_equal: return a <= b;
    default: return true;
    }
}

/// Null unless the reference leads to a cell of a frame.
inline Cell* frame_cell(Workspace& work, Cell reference) {
    const auto [space, depth, offset] = Reference::from_cell(reference);
    const bool is_in_frame = space == Space::frame && depth < work.frames.size() && offset < work.frames[depth].size();
    return is_in_frame ? &work.frames[depth][offset] : nullptr;
}

/// All but the parameters.
inline void clear_registers(const Routine& routine, Cell* r, [[maybe_unused]] const Workspace& work) {
    // Most functions have few registers, and a fixed count is cleared without a call. The stack has room for it.
    constexpr int usual = 8;
    TACTUS_DEBUG_ASSERT(r + std::max<int>(routine.registers, routine.parameters + usual) <=
                        work.registers.data() + work.registers.size());
    std::fill_n(r + routine.parameters, usual, 0);
    if (routine.registers > routine.parameters + usual) {
        std::fill(r + routine.parameters + usual, r + routine.registers, 0);
    }
}

} // namespace interpreter

template <bool is_watched>
// NOLINTNEXTLINE(readability-function-size): a second switch would slow every instruction.
Machine::Outcome Machine::execute(std::uint32_t function, Cell* r, std::uint32_t depth) {
    using namespace interpreter;
    const Routine& routine = is_watched ? routines_->watch->routines[function] : routines_->all[function];
    TACTUS_DEBUG_ASSERT(depth <= limits::call_depth);
    clear_registers(routine, r, view_.work);
    const Instruction* const code = routine.code.data();
    const Instruction* at = code;
    const auto line = [&] { return CodePlace{function, static_cast<std::size_t>(at - code)}; };
    const auto tell = [&]([[maybe_unused]] const auto& news) __attribute__((always_inline)) {
        if constexpr (is_watched) {
            news(*routines_->watch->watcher);
        }
    };
    const auto fail = [&]() __attribute__((always_inline)) {
        tell([&](Watcher& watcher) { watcher.fault(line().instruction, fault_); });
        return stop(line());
    };
    if (!exert(routine.effort)) {
        return fail();
    }
    // These two begin a fused operation.
    const auto constant = [&] { r[at->a] = at->k, ++at; };
    const auto load_own = [&] { r[at->a] = own_[at->k], ++at; };
    const auto jump_if = [&](bool holds) { at = holds ? code + at->k : at + 1; };
    const auto put = [&](Cell value) { r[at->a] = value, ++at; };
    // False, and still at that instruction, if the result is not the true one.
    const auto compute = [&](auto fits, Cell left, Cell right) __attribute__((always_inline)) {
        Cell result = 0;
        const bool is_true = fits(left, right, result);
        r[at->a] = result;
        if (!is_true) [[unlikely]] {
            fault_for_arithmetic(line(), right);
            if (has_faulted_) {
                return false;
            }
        }
        ++at;
        return true;
    };
    // What has no fault to look for, or has looked, goes on with `continue`.
    for (bool is_sound = true; is_sound;) {
        TACTUS_DEBUG_ASSERT(at < code + routine.code.size() && !has_faulted_);
        if (is_watched && routines_->watch->sees_instructions) {
            tell([&](Watcher& watcher) { watcher.instruction(line().instruction); });
        }
        switch (+at->op) {
        case +Op::constant: constant(); continue;
        case +Op::wide_constant: put(program().constants[static_cast<std::size_t>(at->k)]); continue;
        case +Op::move: put(r[at->b]); continue;
        case +Op::add: is_sound = compute(Checked<add_fits>(), r[at->b], r[at->c]); continue;
        case +Op::subtract: is_sound = compute(Checked<subtract_fits>(), r[at->b], r[at->c]); continue;
        case +Op::multiply: is_sound = compute(Checked<multiply_fits>(), r[at->b], r[at->c]); continue;
        case +Op::divide: is_sound = compute(Checked<divide_fits>(), r[at->b], r[at->c]); continue;
        case +Op::remainder: is_sound = compute(Checked<remainder_fits>(), r[at->b], r[at->c]); continue;
        case +Op::multiply_fixed: is_sound = compute(Checked<multiply_fixed_fits>(), r[at->b], r[at->c]); continue;
        case +Op::divide_fixed: is_sound = compute(Checked<divide_fixed_fits>(), r[at->b], r[at->c]); continue;
        case +Op::add_constant: is_sound = compute(Checked<add_fits>(), r[at->b], at->k); continue;
        case +Op::negate: is_sound = compute(Checked<subtract_fits>(), 0, r[at->b]); continue;
        case +Op::to_fixed: is_sound = compute(Checked<multiply_fits>(), Fixed::one_raw, r[at->b]); continue;
        case +Op::to_int: put(Fixed{r[at->b]}.truncate()); continue;
        case +Op::logical_not: put(Cell{r[at->b] == 0}); continue;
        case +Op::equal: put(Cell{r[at->b] == r[at->c]}); continue;
        case +Op::not_equal: put(Cell{r[at->b] != r[at->c]}); continue;
        case +Op::less: put(Cell{r[at->b] < r[at->c]}); continue;
        case +Op::less_equal: put(Cell{r[at->b] <= r[at->c]}); continue;
        case +Op::bit_and: put(r[at->b] & r[at->c]); continue;
        case +Op::bit_or: put(r[at->b] | r[at->c]); continue;
        case +Op::bit_xor: put(r[at->b] ^ r[at->c]); continue;
        case +Op::check_index:
            if (r[at->a] >= 0 && r[at->a] < at->k) {
                ++at;
                continue;
            }
            need_index(r[at->a], static_cast<std::size_t>(at->k), "index");
            break;

        case +Op::jump: jump_if(true); continue;
        case +Quick::own_if: load_own(); [[fallthrough]];
        case +Op::jump_if: jump_if(r[at->a] != 0); continue;
        case +Quick::own_unless: load_own(); [[fallthrough]];
        case +Op::jump_unless: jump_if(r[at->a] == 0); continue;
        case +Quick::own_constant_if_equal: load_own(); [[fallthrough]];
        case +Quick::constant_if_equal: constant(); [[fallthrough]];
        case +Op::jump_if_equal: jump_if(r[at->a] == r[at->b]); continue;
        case +Quick::own_constant_if_not_equal: load_own(); [[fallthrough]];
        case +Quick::constant_if_not_equal: constant(); [[fallthrough]];
        case +Op::jump_if_not_equal: jump_if(r[at->a] != r[at->b]); continue;
        case +Quick::own_constant_if_less: load_own(); [[fallthrough]];
        case +Quick::constant_if_less: constant(); [[fallthrough]];
        case +Op::jump_if_less: jump_if(r[at->a] < r[at->b]); continue;
        case +Quick::own_constant_if_less_equal: load_own(); [[fallthrough]];
        case +Quick::constant_if_less_equal: constant(); [[fallthrough]];
        case +Op::jump_if_less_equal: jump_if(r[at->a] <= r[at->b]); continue;
        case +Quick::loop:
            if (const auto jump = static_cast<Op>(at->c); !is_taken(jump, r[at->a], r[at->b])) {
                break;
            }
            if (charge(1) && exert(static_cast<std::size_t>(at - code - at->k) / instructions_in_unit)) {
                jump_if(true);
                continue;
            }
            break;

        case +Op::load_own: load_own(); continue;
        case +Quick::add_to_own:
            load_own();
            if (compute(Checked<add_fits>(), r[at->b], at->k)) {
                own_[at->k] = r[at->a], ++at;
                continue;
            }
            break;
        case +Quick::constant_store_own: constant(); [[fallthrough]];
        case +Op::store_own: own_[at->k] = r[at->a], ++at; continue;

        case +Quick::get_x: put(seen_->position.x.raw); continue;
        case +Quick::get_y: put(seen_->position.y.raw); continue;
        case +Quick::get_vx: put(seen_->velocity.x.raw); continue;
        case +Quick::get_vy: put(seen_->velocity.y.raw); continue;
        case +Quick::get_facing: put(seen_->facing); continue;
        case +Quick::get_state_time: put(self_->state_time); continue;
        case +Quick::set_vx:
            if (may_change()) {
                self_->velocity.x = {r[at->a]};
            }
            break;
        case +Quick::set_vy:
            if (may_change()) {
                self_->velocity.y = {r[at->a]};
            }
            break;
        case +Quick::constant_read: constant(); [[fallthrough]];
        case +Quick::read:
            subject_ = seen_;
            subject_slot_ = slot_;
            tell([&](Watcher& watcher) { watcher.enter_builtin(*find_builtin(at->k)); });
            if (!lacks_secrets() || !call_builtin_partially(*find_builtin(at->k), r + at->a)) [[likely]] {
                routines_->builtins[static_cast<std::size_t>(at->k)](*this, r + at->a);
            }
            tell([](Watcher& watcher) { watcher.leave_builtin(); });
            exert(effort_of_builtin);
            break;

        // A large local is reached without leaving this loop.
        case +Op::address:
            if (static_cast<Space>(at->c) == Space::frame) {
                put(Reference{Space::frame, depth, static_cast<std::uint32_t>(at->k)}.cell());
                continue;
            }
            perform_on_cells(*at, r, line(), depth);
            break;
        case +Op::load_at:
        case +Op::store_at:
            if (Cell* cell = frame_cell(view_.work, wrapping_add(r[at->b], at->k))) {
                at->op == Op::load_at ? r[at->a] = *cell : * cell = r[at->a];
                ++at;
                continue;
            }
            perform_on_cells(*at, r, line(), depth);
            break;

        case +Op::finish: return Outcome::finished;
        case +Op::call:
            if (depth == limits::call_depth) {
                fault("calls are nested over 32 deep; is there endless recursion?");
            } else if (charge(1)) {
                const Outcome outcome = execute(static_cast<std::uint32_t>(at->k), r + at->a, depth + 1);
                if (outcome != Outcome::finished) {
                    if (outcome == Outcome::faulted) {
                        note_call(line());
                    }
                    return outcome;
                }
            }
            break;
        case +Op::ask:
        case +Op::attempt: perform_for_client(*at, r, depth); break;
        case +Op::go_to:
            if (!may_go_) {
                fault("an exit, a veto or an invariant cannot goto");
            } else if (charge(1)) {
                next_state_ = static_cast<std::uint16_t>(at->k);
                return Outcome::went;
            }
            break;
        case +Quick::watched: return routines_->watch->run(*this, function, r, depth);
        default:
            if (is_watched && at->op == Op::builtin) {
                tell([&](Watcher& watcher) { watcher.enter_builtin(*find_builtin(at->k)); });
                perform(*at, r, line());
                tell([](Watcher& watcher) { watcher.leave_builtin(); });
                break;
            }
            at->op <= Op::load_level ? perform(*at, r, line()) : perform_on_cells(*at, r, line(), depth);
        }
        if (has_faulted_) {
            return fail();
        }
        ++at;
    }
    return fail();
}

} // namespace tactus::sim
