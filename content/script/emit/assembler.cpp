#include "content/script/emit/assembler.h"

#include <algorithm>
#include <utility>

namespace tactus::content::script {

using sim::Op;

void Assembler::locate(Position at) {
    if (at != position_) {
        position_ = at;
        line_ = {at.file, static_cast<std::uint32_t>(reporter_.locate(at).line)};
    }
}

void Assembler::emit(Op op, Register a, Register b, Register c, std::uint32_t k) {
    if (!is_reachable_) {
        return;
    }
    function_.code.push_back({op, static_cast<std::uint8_t>(a), static_cast<std::uint8_t>(b),
                              static_cast<std::uint8_t>(c), static_cast<std::int32_t>(k)});
    function_.lines.push_back(line_);
    is_reachable_ = op != Op::jump && op != Op::finish && op != Op::go_to;
}

void Assembler::constant(Register target, sim::Cell value) {
    if (std::in_range<std::int32_t>(value)) {
        emit(Op::constant, target, 0, 0, static_cast<std::uint32_t>(value));
        return;
    }
    const auto [entry, is_new] = wide_constants_.emplace(value, static_cast<std::uint32_t>(program_.constants.size()));
    if (is_new) {
        program_.constants.push_back(value);
    }
    emit(Op::wide_constant, target, 0, 0, entry->second);
}

void Assembler::move(Register target, Register source, std::uint32_t count) {
    for (std::uint32_t i = 0; i < count && target != source; ++i) {
        emit(Op::move, target + i, source + i);
    }
}

Label Assembler::label() {
    labels_.push_back(0);
    return {labels_.size() - 1};
}

void Assembler::place(Label label) {
    labels_[label.index] = function_.code.size();
    is_reachable_ = true;
}

void Assembler::jump(Label label, Op op, Register a, Register b) {
    if (is_reachable_) {
        jumps_.emplace_back(function_.code.size(), label);
        emit(op, a, b);
    }
}

void Assembler::set_top(Register top) {
    top_ = top;
    reserve(top);
}

void Assembler::reserve(Register end) {
    registers_ = std::max(registers_, end);
}

bool Assembler::finish(std::string name, std::uint16_t type, std::uint32_t parameters) {
    emit(Op::finish);
    for (const auto& [index, label] : jumps_) {
        sim::Instruction& instruction = function_.code[index];
        const std::size_t target = labels_[label.index];
        instruction.k = static_cast<std::int32_t>(target);
        if (instruction.op == Op::jump && function_.code[target].op == Op::finish) {
            instruction = {Op::finish};
        }
    }
    const bool fits = registers_ <= sim::no_register;
    function_.name = std::move(name);
    function_.type = type;
    function_.parameters = static_cast<std::uint8_t>(parameters);
    function_.registers = static_cast<std::uint8_t>(registers_);
    program_.functions.push_back(std::exchange(function_, {}));

    labels_.clear();
    jumps_.clear();
    is_reachable_ = true;
    top_ = 0;
    registers_ = 1;
    return fits;
}

} // namespace tactus::content::script
