#pragma once

#include "sim/game/value.h"

#include <array>
#include <optional>
#include <span>
#include <string_view>

namespace tactus::sim {

class Machine;

struct Parameter {
    std::string_view name;
    ValueKind kind = ValueKind::nothing;
    std::optional<Cell> fallback; ///< Lets a call leave it out. For a vector, both cells.
};

/// How far a builtin reaches, which decides where it may be called and in what order its callers run.
enum class Effect : std::uint8_t {
    pure,          ///< Depends on its arguments alone.
    reads_own,     ///< Reads its subject, tiles, controls or the clock.
    reads_others,  ///< Reads other objects.
    draws_random,  ///< Advances the running object's or bot's random stream.
    changes_own,   ///< Changes its subject, or emits a view event. Not in bots, vetoes or invariants.
    changes_world, ///< Changes anything else. Likewise.
    steers,        ///< Sets a bot's controls. Only in bots.
};

/// One entry of the table that feeds the checker, the VM and the reference page.
struct Builtin {
    std::uint16_t id = 0;  ///< What bytecode calls it by. Never reused.
    std::string_view name; ///< Several may share one, with different parameters; the first that fits is taken.
    std::array<Parameter, 5> parameters{};
    ValueKind result = ValueKind::nothing; ///< An object result is of the `type` argument, where there is one.
    Effect effect = Effect::pure;
    bool has_subject = false; ///< Written `other.name(...)`, it concerns that object in place of the running one.
    /// It follows `for x in`. Its first register is a cursor that starts as 0, and the arguments come after. Each call
    /// replaces the cursor with the next result, or with 0 at the end, and leaves the arguments alone.
    bool is_sequence = false;
    std::string_view summary;
    void (*run)(Machine& machine, Cell* registers) = nullptr;

    constexpr std::span<const Parameter> used_parameters() const {
        std::size_t count = 0;
        while (count < parameters.size() && parameters[count].kind != ValueKind::nothing) {
            ++count;
        }
        return std::span(parameters).first(count);
    }
};

struct BuiltinGroup {
    std::string_view title;
    std::span<const Builtin> builtins;
};

std::span<const BuiltinGroup> builtin_groups();

/// Null if there is none.
const Builtin* find_builtin(std::int64_t id);

} // namespace tactus::sim
