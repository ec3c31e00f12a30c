#pragma once

#include "sim/game/bytecode.h"
#include "sim/script/builtin.h"

namespace tactus::sim {

/// Operations that the machine runs in place of commoner cases of an Op, or of several in a row. They are never stored.
/// One that does the work of the instructions after it reads their operands and skips them. They stay where they are,
/// for jumps and line numbers.
enum class Quick : std::uint8_t {
    // Of the running object.
    get_x = op_count,
    get_y,
    get_vx,
    get_vy,
    get_facing,
    get_state_time,
    set_vx,
    set_vy,
    read, ///< A builtin that changes nothing in the world.

    watched, ///< The only instruction of every routine in a game that has a Watcher. It runs the real ones.

    loop, ///< Any jump backward. `c` is its Op.
    add_to_own,

    // A constant, then an operation.
    constant_if_equal,
    constant_if_not_equal,
    constant_if_less,
    constant_if_less_equal,
    constant_store_own,
    constant_read,

    // One of the running object's cells, then an operation.
    own_if,
    own_unless,
    own_constant_if_equal,
    own_constant_if_not_equal,
    own_constant_if_less,
    own_constant_if_less_equal,
};

constexpr std::uint8_t operator+(Op op) {
    return static_cast<std::uint8_t>(op);
}
constexpr std::uint8_t operator+(Quick op) {
    return static_cast<std::uint8_t>(op);
}

/// A Function, as the machine runs it.
struct Routine {
    std::vector<Instruction> code; ///< One for each of the Function's. `op` may be a Quick.
    std::uint32_t effort = 0;      ///< Of one pass through it.
    std::uint8_t parameters = 0;
    std::uint8_t registers = 0;
};

inline constexpr std::size_t instructions_in_unit = 8; ///< Of Effort.

enum class ScriptOutcome : std::uint8_t { finished, went, faulted };

struct Watcher;

/// How the scripts of a game from watched() are run.
struct Watch {
    Watcher* watcher = nullptr;
    std::span<const Routine> routines; ///< By function.
    bool sees_instructions = false;
    ScriptOutcome (*run)(Machine& machine, std::uint32_t function, Cell* registers, std::uint32_t depth) = nullptr;
};

struct Routines {
    explicit Routines(const Program& program);

    std::vector<Routine> all;                     ///< By function.
    std::vector<decltype(Builtin::run)> builtins; ///< By id, for Quick::read.
    const Watch* watch = nullptr;

private:
    Instruction specialise(Instruction instruction, std::size_t index);
};

} // namespace tactus::sim
