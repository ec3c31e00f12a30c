#pragma once

#include "content/script/reporter.h"

#include <map>

namespace tactus::content::script {

/// Wider than an operand, so that running out can be noticed.
using Register = std::uint32_t;

struct Label {
    std::size_t index = 0;
};

/// Writes a program's functions, one after another: instructions, labels, and a stack of registers.
class Assembler {
public:
    Assembler(sim::Program& program, const Reporter& reporter) : program_(program), reporter_(reporter) {}

    /// Where the instructions that follow come from.
    void locate(Position at);

    void emit(sim::Op op, Register a = 0, Register b = 0, Register c = 0, std::uint32_t k = 0);
    void constant(Register target, sim::Cell value);
    void move(Register target, Register source, std::uint32_t count = 1);

    Label label();
    void place(Label label);
    void jump(Label label, sim::Op op = sim::Op::jump, Register a = 0, Register b = 0);
    /// Whether the next instruction could run.
    bool is_reachable() const { return is_reachable_; }

    /// The first free register.
    Register top() const { return top_; }
    void set_top(Register top);
    /// Makes room for registers below `end`, without taking them.
    void reserve(Register end);

    /// Adds the function to the program. False if it needs more registers than there are.
    bool finish(std::string name, std::uint16_t type, std::uint32_t parameters);

private:
    sim::Program& program_;
    const Reporter& reporter_;
    std::map<sim::Cell, std::uint32_t> wide_constants_;

    sim::Function function_;
    Position position_;
    sim::SourceLine line_{0, 1};
    std::vector<std::size_t> labels_; ///< The instruction that each is at.
    std::vector<std::pair<std::size_t, Label>> jumps_;
    bool is_reachable_ = true;
    Register top_ = 0;
    Register registers_ = 1;
};

} // namespace tactus::content::script
