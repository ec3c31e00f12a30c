#include "sim/script/routine.h"

#include "sim/world/field.h"

#include <algorithm>

namespace tactus::sim {
namespace {

Op as_op(Quick op) {
    return static_cast<Op>(op);
}

struct FieldCase {
    Op op;
    Field field;
    Quick quick;
};

constexpr std::array<FieldCase, 8> field_cases = {{
    {Op::get_field, Field::x, Quick::get_x},
    {Op::get_field, Field::y, Quick::get_y},
    {Op::get_field, Field::vx, Quick::get_vx},
    {Op::get_field, Field::vy, Quick::get_vy},
    {Op::get_field, Field::facing, Quick::get_facing},
    {Op::get_field, Field::state_time, Quick::get_state_time},
    {Op::set_field, Field::vx, Quick::set_vx},
    {Op::set_field, Field::vy, Quick::set_vy},
}};

struct Fusion {
    std::uint8_t first;
    std::uint8_t second; ///< It may be fused already.
    Quick both;
};

constexpr std::array<Fusion, 12> fusions = {{
    {+Op::constant, +Op::jump_if_equal, Quick::constant_if_equal},
    {+Op::constant, +Op::jump_if_not_equal, Quick::constant_if_not_equal},
    {+Op::constant, +Op::jump_if_less, Quick::constant_if_less},
    {+Op::constant, +Op::jump_if_less_equal, Quick::constant_if_less_equal},
    {+Op::constant, +Op::store_own, Quick::constant_store_own},
    {+Op::constant, +Quick::read, Quick::constant_read},
    {+Op::load_own, +Op::jump_if, Quick::own_if},
    {+Op::load_own, +Op::jump_unless, Quick::own_unless},
    {+Op::load_own, +Quick::constant_if_equal, Quick::own_constant_if_equal},
    {+Op::load_own, +Quick::constant_if_not_equal, Quick::own_constant_if_not_equal},
    {+Op::load_own, +Quick::constant_if_less, Quick::own_constant_if_less},
    {+Op::load_own, +Quick::constant_if_less_equal, Quick::own_constant_if_less_equal},
}};

} // namespace

Instruction Routines::specialise(Instruction instruction, std::size_t index) {
    if (instruction.op >= Op::jump && instruction.op <= Op::jump_if_less_equal &&
        static_cast<std::size_t>(instruction.k) <= index) {
        instruction.c = +instruction.op;
        instruction.op = as_op(Quick::loop);
    } else if (instruction.b == no_register && instruction.op == Op::builtin) {
        const Builtin& builtin = *find_builtin(instruction.k);
        if (builtin.effect <= Effect::draws_random) {
            builtins.resize(std::max<std::size_t>(builtins.size(), builtin.id + 1U));
            builtins[builtin.id] = builtin.run;
            instruction.op = as_op(Quick::read);
        }
    } else if (instruction.b == no_register) {
        for (const FieldCase& each : field_cases) {
            if (instruction.op == each.op && instruction.k == static_cast<std::int32_t>(each.field)) {
                instruction.op = as_op(each.quick);
            }
        }
    }
    return instruction;
}

Routines::Routines(const Program& program) {
    for (const Function& function : program.functions) {
        std::vector<Instruction> code(function.code.size());
        for (std::size_t index = code.size(); index-- > 0;) {
            code[index] = specialise(function.code[index], index);
            Op& op = code[index].op;
            const auto is_followed_by = [&](std::size_t ahead, std::uint8_t next) {
                return index + ahead < code.size() && +code[index + ahead].op == next;
            };
            if (op == Op::load_own && is_followed_by(1, +Op::add_constant) && is_followed_by(2, +Op::store_own)) {
                op = as_op(Quick::add_to_own);
            }
            for (const Fusion& fusion : fusions) {
                op = +op == fusion.first && is_followed_by(1, fusion.second) ? as_op(fusion.both) : op;
            }
        }
        const auto effort = static_cast<std::uint32_t>(1 + code.size() / instructions_in_unit);
        all.push_back({std::move(code), effort, function.parameters, function.registers});
    }
}

} // namespace tactus::sim
