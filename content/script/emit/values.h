#pragma once

#include "content/script/emit/assembler.h"
#include "content/script/emit/changes.h"
#include "content/script/emit/source_map.h"
#include "content/script/typed/tree.h"

#include <optional>
#include <span>

namespace tactus::content::script {

/// Generates the code that computes, tests and stores the values of one routine. A large value never enters registers:
/// it lies in a variable, among the constants or in the frame, and a register refers to it.
class ValueEmitter {
public:
    ValueEmitter(Assembler& out, const std::deque<Routine>& routines, Changes& changes, const Routine& routine)
        : out_(out), routines_(routines), changes_(changes), routine_(routine), locals_(routine.locals) {}

    /// Gives the parameters their places, and returns how many registers the caller fills.
    std::uint32_t take_parameters();
    /// Takes the registers, or the cells of the frame, that come next.
    void declare(std::uint32_t id, const Value& value);

    /// Where a local is now.
    LocalPlace place_of(std::uint32_t id) const;

    /// Puts a value that is not large on top of the register stack, and returns where it starts.
    Register push(const Value& value);
    /// Like push, but a local is used where it lies.
    Register read(const Value& value);
    /// Puts values in a row of registers at the top, after `spare` unused ones, and returns where the row starts.
    Register push_row(std::span<const Value> values, std::uint32_t spare = 0);
    /// Puts values one after another in the frame, and pushes a reference to them.
    Register push_block(std::span<const Value> values);
    void discard(const Value& value);
    void give_result(const Value& value);
    void assign(const Value& place, const Value& value);
    /// Jumps if the condition is `wanted`, and otherwise goes on.
    void branch(const Value& condition, bool wanted, Label target);

private:
    struct Home {
        enum class Kind : std::uint8_t { registers, frame, reference };

        Kind kind = Kind::registers;
        Register first = 0;       ///< Its first register, or the one that refers to it.
        std::uint32_t offset = 0; ///< In the frame, or from the reference.
        bool is_assigned = false;
        bool is_volatile = false; ///< It can change in the middle of an expression.
    };

    struct Address {
        Register subject = sim::no_register;
        Register index = sim::no_register;
        Register base = sim::no_register; ///< Refers to a local that is not in registers, with the index added.
    };

    // values.cpp
    bool is_in_registers(const Value& value) const;
    /// Leaves a value in registers that it may itself read.
    void replace(Register target, const Value& value);
    /// A value of one cell is written to `target` after everything else is read, so the target can be one of its own
    /// operands, or the first free register. A longer value needs a target of its own.
    void compute(Register target, const Value& value);
    void operation(Register target, const Value& value);
    void choose(Register target, const Value& condition, const Value& if_true, const Value& if_false);
    /// `result` refers to where a large result goes.
    Register call(const Value& value, std::optional<Register> result = {});
    bool advances_in_place(const Value& place, const Value& value) const;
    void compare_and_branch(const Value& comparison, bool wanted, Label target);
    Address address_of(const Value& place);
    void access(bool is_store, Register data, const Value& place, Address address, std::uint32_t cell);

    // large_values.cpp
    Register take();
    Register push_address(sim::Space space, std::uint32_t cell);
    Register shifted(Register reference, std::uint32_t cells);
    /// A register that refers to the value. It is not always the top one, and must not be written.
    Register refer(const Value& value, bool is_changed = false);
    Register refer_to_place(const Value& place, bool is_changed);
    /// Likewise, but to a copy if `later` or the routine `callee` could change the value.
    Register refer_for_later(const Value& value, std::span<const Value> later,
                             std::optional<std::uint32_t> callee = {});
    Register refer_to_copy(const Value& value);
    /// Writes a value to cells that it does not read.
    void build(Register reference, std::uint32_t offset, const Value& value);
    void build_map(Register reference, const Value& map);
    void assign_large(const Value& place, const Value& value);
    void access_bit(sim::Op op, Register data, const Value& bit, const Value* stored = nullptr);
    /// For one whose result is not large. Returns where that starts.
    Register intrinsic(const Value& value);
    Register emit_intrinsic(const Value& value, std::optional<Register> result);

    Assembler& out_;
    const std::deque<Routine>& routines_;
    Changes& changes_;
    const Routine& routine_;
    std::vector<Home> locals_;
    Register result_ = 0; ///< Refers to where a large result goes.
};

} // namespace tactus::content::script
