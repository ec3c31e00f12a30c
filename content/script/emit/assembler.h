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
    /// Where these cells start in Program::constants.
    std::uint32_t table(const std::vector<sim::Cell>& cells);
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

    /// The first free cell of the frame, which holds large values.
    std::uint32_t frame_top() const { return frame_top_; }
    void set_frame_top(std::uint32_t top) { frame_top_ = top; }
    /// Takes cells of the frame, and returns the first.
    std::uint32_t allocate(std::uint32_t cells);

    /// How many instructions there are so far.
    std::uint32_t size() const { return static_cast<std::uint32_t>(function_.code.size()); }
    /// Notes that the instructions from `first` on are a fn that waits, which is called at `at`.
    void note_inlined(std::string name, std::uint32_t first, Position at);

    /// Adds the function to the program. False if it needs more registers, or a larger frame, than there can be.
    bool finish(std::string name, std::uint16_t type, std::uint32_t parameters);

private:
    sim::Program& program_;
    const Reporter& reporter_;
    std::map<sim::Cell, std::uint32_t> wide_constants_;
    std::map<std::vector<sim::Cell>, std::uint32_t> tables_;

    sim::Function function_;
    Position position_;
    sim::SourceLine line_{0, 1};
    std::vector<std::size_t> labels_; ///< The instruction that each is at.
    std::vector<std::pair<std::size_t, Label>> jumps_;
    bool is_reachable_ = true;
    Register top_ = 0;
    Register registers_ = 1;
    std::uint32_t frame_top_ = 0;
    std::uint32_t frame_cells_ = 0;
};

} // namespace tactus::content::script
