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

std::uint32_t Assembler::table(const std::vector<sim::Cell>& cells) {
    const auto [entry, is_new] = tables_.try_emplace(cells, static_cast<std::uint32_t>(program_.constants.size()));
    if (is_new) {
        program_.constants.insert(program_.constants.end(), cells.begin(), cells.end());
    }
    return entry->second;
}

std::uint32_t Assembler::allocate(std::uint32_t cells) {
    const std::uint32_t first = frame_top_;
    frame_top_ = std::min(first + cells, sim::limits::frame_cells + 1);
    frame_cells_ = std::max(frame_cells_, frame_top_);
    return first;
}

void Assembler::note_inlined(std::string name, std::uint32_t first, Position at) {
    locate(at);
    function_.inlined.push_back({std::move(name), first, size(), line_});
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
    if (frame_cells_ != 0) { // Its size was not known until now, so all else moves along by one.
        function_.code.insert(function_.code.begin(),
                              {.op = Op::reserve, .k = static_cast<std::int32_t>(frame_cells_)});
        function_.lines.insert(function_.lines.begin(), sim::SourceLine(function_.lines.front()));
        for (std::size_t& target : labels_) {
            ++target;
        }
        for (auto& jump : jumps_) {
            ++jump.first;
        }
        for (sim::InlinedCall& call : function_.inlined) {
            ++call.first;
            ++call.end;
        }
    }
    for (const auto& [index, label] : jumps_) {
        sim::Instruction& instruction = function_.code[index];
        const std::size_t target = labels_[label.index];
        instruction.k = static_cast<std::int32_t>(target);
        if (instruction.op == Op::jump && function_.code[target].op == Op::finish) {
            instruction = {Op::finish};
        }
    }
    const bool fits = registers_ <= sim::no_register && frame_cells_ <= sim::limits::frame_cells;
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
    frame_top_ = 0;
    frame_cells_ = 0;
    return fits;
}

} // namespace tactus::content::script
