#include "sim/prepare/steps.h"
#include "sim/script/builtin.h"
#include "sim/world/field.h"

namespace tactus::sim {
namespace {

/// Checks each operand of one function that is known before it runs.
class Checker {
public:
    Checker(const Game& game, const Function& function)
        : game_(game), function_(function), type_(function.type == no_index ? nullptr : &game.types[function.type]) {}

    bool accepts(Instruction instruction) const {
        const auto [op, a, b, c, k] = instruction;
        switch (op) {
        case Op::finish: return true;
        case Op::constant:
        case Op::self: return has(a);
        case Op::check_index: return has(a) && k >= 0;
        case Op::wide_constant: return has(a) && below(k, game_.program.constants.size());
        case Op::move:
        case Op::add_constant:
        case Op::negate:
        case Op::to_fixed:
        case Op::to_int:
        case Op::logical_not:
        case Op::check_below:
        case Op::is_type: return has(a) && has(b);
        case Op::add:
        case Op::subtract:
        case Op::multiply:
        case Op::divide:
        case Op::remainder:
        case Op::multiply_fixed:
        case Op::divide_fixed:
        case Op::equal:
        case Op::not_equal:
        case Op::less:
        case Op::less_equal:
        case Op::bit_and:
        case Op::bit_or:
        case Op::bit_xor:
        case Op::shift_left:
        case Op::shift_right:
        case Op::load_bit:
        case Op::store_bit: return has(a) && has(b) && has(c);
        case Op::jump: return below(k, function_.code.size());
        case Op::jump_if:
        case Op::jump_unless: return has(a) && below(k, function_.code.size());
        case Op::jump_if_equal:
        case Op::jump_if_not_equal:
        case Op::jump_if_less:
        case Op::jump_if_less_equal: return has(a) && has(b) && below(k, function_.code.size());
        case Op::load_own:
        case Op::store_own: return has(a) && type_ != nullptr && below(k, type_->initial_cells.size());
        case Op::load_own_at:
        case Op::store_own_at:
        case Op::load_local:
        case Op::store_local: return has(a) && has(c);
        case Op::load_world:
        case Op::store_world: return has(a) && may_have(c);
        case Op::load_object:
        case Op::store_object:
        case Op::load_level:
        case Op::load_player:
        case Op::store_player: return has(a) && has(b) && may_have(c);
        case Op::get_field: return has(a) && may_have(b) && allows(k, Access::read);
        case Op::set_field: return has(a) && may_have(b) && allows(k, Access::write);
        case Op::call: return below(k, game_.program.functions.size()) && accepts_call(a, k);
        case Op::builtin: return accepts_builtin(instruction);
        case Op::go_to: return type_ != nullptr && below(k, type_->states.size());
        case Op::send: return c <= limits::message_cells && has(a, 1U + c) && below(k, game_.messages.size());
        case Op::log:
        case Op::fail: return below(k, game_.program.formats.size()) && has(a, format_cells(k));
        case Op::load_table: return has(a) && has(c) && below(k, game_.program.constants.size());
        case Op::reserve: return has(a) && is_size(k);
        case Op::address:
        case Op::address_to_change:
            return has(a) && may_have(b) && c <= static_cast<std::uint8_t>(Space::level) && k >= 0;
        case Op::load_at:
        case Op::store_at: return has(a) && has(b) && k >= 0;
        case Op::copy: return has(a) && has(b) && is_size(k);
        case Op::clear:
        case Op::string_length: return has(a) && is_size(k);
        case Op::same:
        case Op::pop:
        case Op::string_compare: return has(a, 2) && is_size(k);
        case Op::push:
        case Op::remove:
        case Op::find: return has(a, 3) && is_size(k);
        case Op::shuffle:
        case Op::pick:
        case Op::draw: return has(a, 3) && (k == 0 || is_size(k));
        case Op::insert: return has(a, 4) && is_size(k);
        case Op::sort: return has(a, 5) && is_size(k);
        case Op::sample: return has(a, 7) && is_size(k);
        case Op::format: return below(k, game_.program.formats.size()) && has(a, 2 + format_cells(k));
        case Op::send_long: return has(a, 3) && below(k, game_.messages.size());
        default: return false;
        }
    }

private:
    static bool below(std::int32_t index, std::size_t count) {
        return index >= 0 && static_cast<std::size_t>(index) < count;
    }
    static bool is_size(std::int32_t cells) { return cells >= 1 && cells <= std::int32_t{limits::frame_cells}; }
    static bool allows(std::int32_t field, Access access) {
        return below(field, field_count) && fields()[static_cast<std::size_t>(field)].access >= access;
    }

    bool has(std::uint8_t first, std::size_t count = 1) const { return first + count <= function_.registers; }
    bool may_have(std::uint8_t operand) const { return operand == no_register || has(operand); }

    bool accepts_call(std::uint8_t base, std::int32_t index) const {
        const Function& callee = game_.program.functions[static_cast<std::size_t>(index)];
        return has(base, callee.parameters) && (callee.type == no_index || callee.type == function_.type);
    }

    bool accepts_builtin(Instruction instruction) const {
        const Builtin* builtin = find_builtin(instruction.k);
        if (builtin == nullptr) {
            return false;
        }
        std::uint32_t cells = builtin->is_sequence ? 1 : 0;
        for (const Parameter& parameter : builtin->used_parameters()) {
            cells += cells_in(parameter.kind);
        }
        return has(instruction.a, std::max(cells, cells_in(builtin->result))) &&
               (instruction.b == no_register || (builtin->has_subject && has(instruction.b)));
    }

    std::size_t format_cells(std::int32_t index) const {
        std::size_t cells = 0;
        for (const ValueType value : game_.program.formats[static_cast<std::size_t>(index)].values) {
            cells += is_composite(value.kind) ? 1 : cells_in(value.kind);
        }
        return cells;
    }

    const Game& game_;
    const Function& function_;
    const ObjectType* type_;
};

bool ends_flow(Op op) {
    return op == Op::finish || op == Op::jump || op == Op::go_to || op == Op::fail;
}

} // namespace

void verify_program(const Game& game, Verdict& verdict) {
    const Program& program = game.program;
    verdict.about("game", game.name);
    const auto is_short = [](const std::string& name) { return name.size() <= 4096; }; // Each note has a copy.
    verdict.require(std::ranges::all_of(program.files, is_short) &&
                        std::ranges::all_of(game.types, is_short, &ObjectType::name),
                    "has a script or a type whose name is over 4096 bytes");
    for (const Format& format : program.formats) {
        verdict.require(format.pieces.size() == format.values.size() + 1 && format.values.size() < 256 &&
                            std::ranges::all_of(format.values, [&](ValueType type) { return is_valid(game, type); }),
                        "has a damaged message for a log or an assert");
    }
    for (const Function& function : program.functions) {
        verdict.about("function", function.name);
        verdict.require(function.type == no_index || function.type < game.types.size(), "belongs to no type");
        verdict.require(function.registers >= std::max<std::uint8_t>(function.parameters, 1), "has too few registers");
        verdict.require(!function.code.empty() && ends_flow(function.code.back().op), "runs past its end");
        verdict.require(
            function.lines.size() == function.code.size() &&
                std::ranges::all_of(function.lines, [&](SourceLine line) { return line.file < program.files.size(); }),
            "has damaged line numbers");
        const auto is_sound = [&](const InlinedCall& call) { return call.call.file < program.files.size(); };
        verdict.require(function.inlined.size() <= 4096 && std::ranges::all_of(function.inlined, is_sound),
                        "has damaged calls of fns that wait");
        if (!verdict.is_clean()) {
            return;
        }
        const Checker checker(game, function);
        for (std::size_t at = 0; at < function.code.size(); ++at) {
            const Instruction instruction = function.code[at];
            if (!checker.accepts(instruction)) {
                const bool is_newer = static_cast<std::uint8_t>(instruction.op) >= op_count ||
                                      (instruction.op == Op::builtin && find_builtin(instruction.k) == nullptr);
                verdict.require(false, is_newer ? "uses an operation or a builtin that this Tactus lacks"
                                                : "has a bad operand in instruction " + std::to_string(at));
                return;
            }
        }
    }
}

} // namespace tactus::sim
