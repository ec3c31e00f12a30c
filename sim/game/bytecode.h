#pragma once

#include "sim/game/value.h"

#include <string>
#include <vector>

namespace tactus::sim {

/// In an optional register operand: no index, or the running object as the subject.
inline constexpr std::uint8_t no_register = 255;

/// A register machine over cells. `a`, `b` and `c` name registers, and `k` is the immediate. The numbers are stored in
/// packs, so new operations go at the end. Jumps backward, calls and gotos each cost one unit of budget.
enum class Op : std::uint8_t {
    constant,      ///< a = k
    wide_constant, ///< a = Program::constants[k]
    move,          ///< a = b

    // These fault if they overflow or divide by zero.
    add,            ///< a = b + c, for ints or fixeds
    subtract,       ///< a = b - c
    multiply,       ///< a = b * c, where at least one is an int
    divide,         ///< a = b / c, rounded toward zero, where c is an int
    remainder,      ///< a = b % c, with the sign of b, for two ints or two fixeds
    multiply_fixed, ///< a = b * c, for two fixeds
    divide_fixed,   ///< a = b / c, for two fixeds
    add_constant,   ///< a = b + k
    negate,         ///< a = -b
    to_fixed,       ///< a = the int b as a fixed
    to_int,         ///< a = the fixed b, rounded toward zero

    logical_not, ///< a = b == 0
    equal,       ///< a = b == c
    not_equal,   ///< a = b != c
    less,        ///< a = b < c
    less_equal,  ///< a = b <= c

    jump,               ///< to instruction k of this function
    jump_if,            ///< if a != 0
    jump_unless,        ///< if a == 0
    jump_if_equal,      ///< if a == b
    jump_if_not_equal,  ///< if a != b
    jump_if_less,       ///< if a < b
    jump_if_less_equal, ///< if a <= b

    load_own,     ///< a = the running object's cell k
    store_own,    ///< the reverse
    check_index,  ///< faults unless 0 <= a < k
    load_own_at,  ///< a = the running object's cell k + c
    store_own_at, ///< the reverse
    load_local,   ///< a = register k + c
    store_local,  ///< the reverse
    load_world,   ///< a = the world's cell k (+ c)
    store_world,  ///< the reverse
    load_object,  ///< a = cell k (+ c) of object b; faults on a stale handle
    store_object, ///< the reverse
    load_player,  ///< a = cell k (+ c) of player b; faults if there is none
    store_player, ///< the reverse
    get_field,    ///< a = Field k of object b, or of the running object
    set_field,    ///< the reverse

    self,    ///< a = the running object's handle; in a bot, its avatar's
    is_type, ///< a = b exists, and its type is or derives from k (no_index: any)

    call,    ///< Function k, whose registers start at a: arguments in, results out, everything above a is lost
    builtin, ///< The builtin with id k. Arguments and results start at a; b is its subject, or no_register
    finish,  ///< Returns; the results are in registers 0 onward. Every function ends with this, a jump or a go_to
    go_to,   ///< Ends the script, from any depth, and enters state k
    send,    ///< Queues message k for object a, with the c cells after a as arguments; a stale target is no fault.
             ///< In a bot, it sends that command instead, and the cells are the command's own, without a player
    log,     ///< Reports Program::formats[k], filled in from registers a onward
    fail,    ///< Faults with Program::formats[k], filled in likewise

    load_level, ///< a = cell k (+ c) of the variables of level b

    bit_and,     ///< a = b & c
    bit_or,      ///< a = b | c
    bit_xor,     ///< a = b ^ c
    shift_left,  ///< a = b << c, dropping the bits that leave. Both shifts fault unless c is 0 to 63
    shift_right, ///< a = b >> c, keeping the sign
    check_below, ///< faults unless 0 <= a < b
    load_table,  ///< a = Program::constants[k + c]

    // These work through references, and fault if one does not lead to cells that they may use.
    reserve,           ///< Gives this call a frame of k cells, all zero
    address,           ///< a = a Reference to cell k in Space c, of the object, player or level b
    address_to_change, ///< The same, for cells that are to be written
    load_at,           ///< a = the cell at reference b + k
    store_at,          ///< the reverse
    load_bit,          ///< a = bit c of the cells at reference b
    store_bit,         ///< the reverse
    copy,              ///< k cells, to reference a from reference b
    clear,             ///< Zeroes k cells at reference a

    // The operands of these are the registers from a on, and `&` marks a reference. A result replaces the first.
    // Where there are elements, each has k cells.
    same,           ///< (&one, &other) -> whether their k cells are equal
    insert,         ///< (&list, capacity, index, &element)
    push,           ///< (&list, capacity, &element)
    remove,         ///< (&removed, &list, index)
    pop,            ///< (&removed, &list)
    find,           ///< (&elements, count, &wanted) -> the first index, or -1
    sort,           ///< (&elements, count, &keys, characters in a key or 0 for a number, descending). It is stable
    shuffle,        ///< (&elements, count, seed). If k is 0, they are packed bools
    pick,           ///< (&weights, count, seed) -> an index
    sample,         ///< (&list, capacity, &elements, count, &weights, wanted, seed)
    draw,           ///< (&stream, low, high) -> a number, as `random` gives
    string_length,  ///< (&string) -> its characters. It has k cells
    string_compare, ///< (&one, &other) -> -1, 0 or 1. Each has k cells
    format,         ///< (&string, its most characters, values...): Program::formats[k], cut short to fit
    send_long,      ///< (target, &arguments, cells): as `send`, but the handler gets a reference to a copy of them

    // Only in code that a client runs.
    ask,     ///< a = the client's answer to question k about b and c
    attempt, ///< As `call`, but a fault ends only the callee, and gives a = 0
};
inline constexpr std::uint8_t op_count = static_cast<std::uint8_t>(Op::attempt) + 1;

/// Where a Reference points. The numbers are stored in packs.
enum class Space : std::uint8_t { registers, frame, constants, own, world, object, player, level, messages };

/// A place among cells, which itself fits in one. Adding to that cell moves it along. It is never state.
struct Reference {
    Space space = Space::registers;
    std::uint32_t owner = 0; ///< A call's depth, an object's slot, a player or a level.
    std::uint32_t offset = 0;

    constexpr Cell cell() const { return Cell{static_cast<std::uint8_t>(space)} << 56U | Cell{owner} << 32U | offset; }
    static constexpr Reference from_cell(Cell cell) {
        const auto bits = static_cast<std::uint64_t>(cell);
        return {static_cast<Space>(bits >> 56U), static_cast<std::uint32_t>(bits >> 32U & 0xFFFFFFU),
                static_cast<std::uint32_t>(bits)};
    }
};

struct Instruction {
    Op op = Op::finish;
    std::uint8_t a = 0;
    std::uint8_t b = 0;
    std::uint8_t c = 0;
    std::int32_t k = 0;
};

/// Where an instruction came from.
struct SourceLine {
    std::uint32_t file = 0; ///< Index in Program::files.
    std::uint32_t line = 0;
};

inline constexpr std::uint32_t no_function = 0xFFFFFFFF;

/// Instructions that are the body of a fn that waits, in the place of its call.
struct InlinedCall {
    std::string name;
    std::uint32_t first = 0;
    std::uint32_t end = 0;
    SourceLine call;
};

/// A function that uses an object's variables, states or actions is compiled once for each type that has it, so every
/// call is direct. Registers above the arguments start as zero.
struct Function {
    std::string name;
    std::uint16_t type = no_index; ///< Whose cells and states it uses. It calls only that type's functions, or untyped.
    std::uint8_t parameters = 0;   ///< Cells.
    std::uint8_t registers = 1;    ///< Parameters included.
    std::vector<Instruction> code;
    std::vector<SourceLine> lines;    ///< One for each instruction.
    std::vector<InlinedCall> inlined; ///< Each comes before those around it.
};

/// Text with values between its pieces: there is one more piece than values. A composite value is given by a Reference.
struct Format {
    std::vector<std::string> pieces;
    std::vector<ValueType> values;
};

struct Program {
    std::vector<Function> functions;
    std::vector<Cell> constants;
    std::vector<Format> formats;
    std::vector<std::string> files; ///< Paths in the game folder.
};

} // namespace tactus::sim
