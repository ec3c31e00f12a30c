#include "content/game/interface.h"
#include "content/game/questions.h"
#include "content/pack/interface.h"

#include <array>
#include <utility>

namespace tactus::content {
namespace {

using sim::Op;
using ui::Question;
using Stored = ui::StoredTerm::Op;

/// Gives each stored term that is not a constant a function. It is verified afterwards, like any other.
class TermTranslator {
public:
    TermTranslator(ui::Interface& interface, const sim::Program& logic)
        : stored_(interface.stored_terms), terms_(interface.terms), code_(interface.code.program), logic_(logic) {}

    bool translate(const ui::StoredTerm& term) {
        const bool has_left = term.op > Stored::world_cell;
        const bool needs_right = term.op >= Stored::both && term.op <= Stored::remainder;
        if ((has_left && term.left >= terms_.size()) ||
            ((needs_right || term.right != ui::none) && term.right >= terms_.size())) {
            return false;
        }
        ui::Term made{term.type, term.value, term.owner};
        if (term.op != Stored::constant) {
            made.function = static_cast<std::uint32_t>(logic_.functions.size() + code_.functions.size());
            sim::Function& function = code_.functions.emplace_back();
            function.registers = registers;
            compute(term, 0, 0);
            emit(Op::finish, 0);
            function.lines.resize(function.code.size());
        }
        terms_.push_back(made);
        return true;
    }

private:
    /// Deeper operands are called, which keeps both a function's size and the depth of calls small.
    static constexpr int inlined_levels = 4;
    /// A text, and then two for each level.
    static constexpr std::uint8_t registers = 16;

    std::vector<sim::Instruction>& code() { return code_.functions.back().code; }

    void emit(Op op, int a, int b = 0, int c = 0, sim::Cell k = 0) {
        code().push_back({op, static_cast<std::uint8_t>(a), static_cast<std::uint8_t>(b), static_cast<std::uint8_t>(c),
                          static_cast<std::int32_t>(k)});
    }

    void constant(int to, sim::Cell value) {
        if (std::in_range<std::int32_t>(value)) {
            emit(Op::constant, to, 0, 0, value);
        } else {
            emit(Op::wide_constant, to, 0, 0, std::ssize(logic_.constants) + std::ssize(code_.constants));
            code_.constants.push_back(value);
        }
    }

    void operand(ui::Ref term, int to, int depth) {
        if (terms_[term].is_constant() || depth + 1 < inlined_levels) {
            compute(stored_[term], to, depth + 1);
        } else {
            emit(Op::call, to, 0, 0, terms_[term].function);
        }
    }

    /// One that is not there counts as false.
    void condition(ui::Ref term, int to, int depth) {
        const Stored op = stored_[term].op;
        if (op == Stored::constant || op == Stored::both || op == Stored::either) {
            operand(term, to, depth);
        } else {
            emit(Op::attempt, to, 0, 0, terms_[term].function);
        }
    }

    void logical(const ui::StoredTerm& term, int to, int depth) {
        condition(term.left, to, depth);
        const std::size_t jump = code().size();
        emit(term.op == Stored::both ? Op::jump_unless : Op::jump_if, to);
        condition(term.right, to, depth);
        code()[jump].k = static_cast<std::int32_t>(code().size());
        emit(Op::logical_not, to, to);
        emit(Op::logical_not, to, to);
    }

    void load(Op op, const ui::StoredTerm& term, int to, int depth) {
        const int cells = depth == 0 && term.type.kind == sim::ValueKind::text ? 1 + int{sim::text_arguments} : 1;
        const int owner = to + cells;
        const int index = term.right == ui::none ? sim::no_register : owner + 1;
        if (op != Op::load_world) {
            operand(term.left, owner, depth);
        }
        if (term.right != ui::none) {
            operand(term.right, index, depth);
            emit(Op::check_index, index, 0, 0, term.length);
            constant(index + 1, term.stride);
            emit(Op::multiply, index, index, index + 1);
        }
        for (int cell = 0; cell < cells; ++cell) {
            emit(op, to + cell, owner, index, sim::wrapping_add(term.value, cell));
        }
        if (term.type.kind == sim::ValueKind::object) { // A stale handle is none.
            emit(Op::is_type, owner, to, 0, sim::no_index);
            emit(Op::multiply, to, to, owner);
        }
    }

    void combine(const ui::StoredTerm& term, int to, int depth) {
        constexpr std::array operations{Op::equal,    Op::not_equal,  Op::less,     Op::less_equal,
                                        Op::less,     Op::less_equal, Op::add,      Op::subtract,
                                        Op::multiply, Op::divide,     Op::remainder};
        Op op = operations[static_cast<std::size_t>(term.op) - static_cast<std::size_t>(Stored::equal)];
        if (term.type.kind == sim::ValueKind::fixed && (op == Op::multiply || op == Op::divide)) {
            op = op == Op::multiply ? Op::multiply_fixed : Op::divide_fixed;
        }
        operand(term.left, to, depth);
        operand(term.right, to + 1, depth);
        const bool is_swapped = term.op == Stored::greater || term.op == Stored::greater_equal;
        emit(op, to, is_swapped ? to + 1 : to, is_swapped ? to : to + 1);
    }

    /// Both lists have their questions in one order.
    void ask(const ui::StoredTerm& term, int to, int depth) {
        const bool is_about_player = term.op >= Stored::avatar;
        if (is_about_player) {
            operand(term.left, to, depth);
        }
        constant(is_about_player ? to + 1 : to, term.op == Stored::local ? term.value : sim::Cell{term.owner});
        emit(Op::ask, to, to, to + 1,
             static_cast<int>(term.op) - static_cast<int>(is_about_player ? Stored::avatar : Stored::local) +
                 static_cast<int>(is_about_player ? Question::avatar : Question::local));
    }

    void compute(const ui::StoredTerm& term, int to, int depth) {
        switch (term.op) {
        case Stored::constant:
            return constant(to, term.value);
        case Stored::world_cell:
            return load(Op::load_world, term, to, depth);
        case Stored::player_cell:
            return load(Op::load_player, term, to, depth);
        case Stored::object_cell:
            return load(Op::load_object, term, to, depth);
        case Stored::level_cell:
            return load(Op::load_level, term, to, depth);
        case Stored::field:
            operand(term.left, to, depth);
            return emit(Op::get_field, to, to, 0, term.value);
        case Stored::to_fixed:
        case Stored::negation:
            operand(term.left, to, depth);
            return emit(term.op == Stored::to_fixed ? Op::to_fixed : Op::logical_not, to, to);
        case Stored::both:
        case Stored::either:
            return logical(term, to, depth);
        default:
            return term.op >= Stored::equal ? combine(term, to, depth) : ask(term, to, depth);
        }
    }

    const std::vector<ui::StoredTerm>& stored_;
    std::vector<ui::Term>& terms_;
    sim::Program& code_;
    const sim::Program& logic_;
};

} // namespace

Result<void> translate_stored_terms(Art& art, const sim::Game& logic) {
    if (!art.interface || art.interface->stored_terms.empty()) {
        return {};
    }
    const auto interface = std::make_shared<ui::Interface>(*art.interface);
    interface->terms.clear();
    TermTranslator translator(*interface, logic.program);
    for (const ui::StoredTerm& term : interface->stored_terms) {
        if (!translator.translate(term)) {
            return Error{"a screen or the HUD shows a value that lacks an operand"};
        }
    }
    interface->stored_terms.clear();
    art.interface = interface;
    return {};
}

} // namespace tactus::content
