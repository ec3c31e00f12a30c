#pragma once

#include "content/script/emit/assembler.h"
#include "content/script/typed/tree.h"

namespace tactus::content::script {

/// Generates the code that computes, tests and stores the values of one routine.
class ValueEmitter {
public:
    ValueEmitter(Assembler& out, std::uint32_t locals) : out_(out), locals_(locals) {}

    void name_local(std::uint32_t id, Register first) { locals_[id] = first; }

    /// Puts a value on top of the register stack, and returns where it starts.
    Register push(const Value& value);
    /// Like push, but a local is used where it lies.
    Register read(const Value& value);
    /// Leaves a value in registers that it may itself read.
    void replace(Register target, const Value& value);
    void assign(const Value& place, const Value& value);
    /// Jumps if the condition is `wanted`, and otherwise goes on.
    void branch(const Value& condition, bool wanted, Label target);

private:
    struct Address {
        Register subject = sim::no_register;
        Register index = sim::no_register;
    };

    /// A value of one cell is written to `target` after everything else is read, so the target can be one of its own
    /// operands, or the first free register. A longer value needs a target of its own.
    void compute(Register target, const Value& value);
    void operation(Register target, const Value& value);
    void choose(Register target, const Value& condition, const Value& if_true, const Value& if_false);
    void look_up(Register target, const Value& value, Register index, std::uint32_t first, std::uint32_t last,
                 Label end);
    Register call(const Value& value);
    bool advances_in_place(const Value& place, const Value& value) const;
    void compare_and_branch(const Value& comparison, bool wanted, Label target);

    Address address_of(const Value& place);
    void access(bool is_store, Register data, const Value& place, Address address, std::uint32_t cell);

    Assembler& out_;
    std::vector<Register> locals_;
};

} // namespace tactus::content::script
