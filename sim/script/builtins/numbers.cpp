#include "sim/math/checked.h"
#include "sim/math/noise.h"
#include "sim/math/powers.h"
#include "sim/math/random.h"
#include "sim/math/trig.h"
#include "sim/script/builtins/groups.h"

namespace tactus::sim {
namespace {

using namespace table;
using enum Effect;

/// Gives a formula's result, and faults if a step of it overflowed.
template <typename Result>
void put_checked(Machine& machine, Cell* r, std::string_view name, const Formula& formula, Result result) {
    put(r, result);
    if (!formula.fits()) [[unlikely]] {
        machine.fault_for_overflow(name);
    }
}

// An int and a fixed are both one cell, so these serve for either.
void absolute(Machine& machine, Cell* r) {
    Formula formula;
    put_checked(machine, r, "abs", formula, formula.size(abs(Fixed{r[0]})));
}
void sign_of(Machine& /*machine*/, Cell* r) {
    r[0] = sign({r[0]});
}
void smaller(Machine& /*machine*/, Cell* r) {
    r[0] = std::min(r[0], r[1]);
}
void larger(Machine& /*machine*/, Cell* r) {
    r[0] = std::max(r[0], r[1]);
}
void between(Machine& /*machine*/, Cell* r) {
    r[0] = std::max(r[1], std::min(r[0], r[2]));
}
void nearer(Machine& machine, Cell* r) {
    Formula formula;
    const Fixed way = formula.subtract(Fixed{r[1]}, Fixed{r[0]});
    Fixed result = {r[1]};
    if (formula.size(abs(way)) > Fixed{r[2]}) {
        const Fixed step = {way.raw == 0 ? 0 : r[2]};
        result = way.raw < 0 ? formula.subtract(Fixed{r[0]}, step) : formula.add(Fixed{r[0]}, step);
    }
    put_checked(machine, r, "approach", formula, result);
}
void draw_number(Machine& machine, Cell* r) {
    r[0] = draw_between(machine.random_stream(), r[0], r[1]);
}

/// with_length(), whose first step is to multiply by `size`.
Vec2 scaled_to(Formula& formula, Vec2 vector, Fixed size) {
    constexpr std::uint64_t always_fits = std::uint64_t{1} << 38U; // Of Fixed::raw.
    if ((magnitude(vector.x.raw) | magnitude(vector.y.raw) | magnitude(size.raw)) >= always_fits) {
        const Vec2 lengthened = with_enough_digits(vector);
        formula.multiply(lengthened, size);
        formula.size(length(lengthened));
    }
    return with_length(vector, size);
}

void nearer_vector(Machine& machine, Cell* r) {
    Formula formula;
    const Vec2 way = formula.subtract(vector_at(r + 2), vector_at(r));
    const bool arrives = formula.size(length(way)) <= Fixed{r[4]};
    put_checked(machine, r, "approach", formula,
                arrives ? vector_at(r + 2) : formula.add(vector_at(r), scaled_to(formula, way, {r[4]})));
}

template <typename Number>
void put_lerp(Machine& machine, Cell* r, Number from, Number to, Fixed share) {
    Formula formula;
    put_checked(machine, r, "lerp", formula, formula.add(from, formula.multiply(formula.subtract(to, from), share)));
}

void length_of(Machine& machine, Cell* r) {
    Formula formula;
    put_checked(machine, r, "length", formula, formula.size(length(vector_at(r))));
}

void distance_between(Machine& machine, Cell* r) {
    Formula formula;
    const Vec2 way = formula.subtract(vector_at(r + 2), vector_at(r));
    put_checked(machine, r, "distance", formula, formula.size(length(way)));
}

void normalize(Machine& machine, Cell* r) {
    Formula formula;
    put_checked(machine, r, "normalize", formula, scaled_to(formula, vector_at(r), {r[2]}));
}

void dot(Machine& machine, Cell* r) {
    Formula formula;
    const Fixed along_x = formula.multiply(Fixed{r[0]}, Fixed{r[2]});
    put_checked(machine, r, "dot", formula, formula.add(along_x, formula.multiply(Fixed{r[1]}, Fixed{r[3]})));
}

void rotate(Machine& machine, Cell* r) {
    Formula formula;
    const Vec2 v = vector_at(r);
    const Vec2 across = formula.multiply(Vec2{formula.subtract(Fixed{}, v.y), v.x}, sin({r[2]}));
    put_checked(machine, r, "rotate", formula, formula.add(formula.multiply(v, cos({r[2]})), across));
}

void put_power(Machine& machine, Cell* r, std::string_view name, std::optional<Fixed> result) {
    put(r, result.value_or(Fixed{}));
    if (!result) {
        machine.fault_for_overflow(name);
    }
    machine.exert(32);
}

void raise_int(Machine& machine, Cell* r) {
    if (r[1] < 0) {
        return machine.fault("an int has no negative powers; make the base a fixed");
    }
    const std::optional<Cell> result = whole_power(r[0], r[1]);
    put_power(machine, r, "pow", result ? std::optional(Fixed{*result}) : std::nullopt);
}

void raise_fixed(Machine& machine, Cell* r) {
    if ((r[0] == 0 && r[1] < 0) || (r[0] < 0 && r[1] % Fixed::one_raw != 0)) {
        return machine.fault(r[0] == 0 ? "0 has no negative powers" : "a negative number has only whole powers");
    }
    put_power(machine, r, "pow", power({r[0]}, {r[1]}));
}

void logarithm(Machine& machine, Cell* r) {
    if (r[0] <= 0) {
        return machine.fault("log2 needs a number above 0");
    }
    put_power(machine, r, "log2", binary_logarithm({r[0]}));
}

void put_noise(Machine& machine, Cell* r, Vec2 at, Cell seed, Cell octaves) {
    put(r, value_noise(at, seed, octaves));
    machine.exert(8 * static_cast<std::uint64_t>(std::clamp<Cell>(octaves, 1, most_octaves)));
}

namespace number_table {

constexpr Kind whole = Kind::integer;
constexpr Kind fixed = Kind::fixed;
constexpr Kind vector = Kind::vector;

constexpr std::array builtins = {
    plain(0, "abs", takes(arg("value", whole)), whole, pure, "Its size, without its sign.", absolute),
    plain(1, "abs", takes(arg("value", fixed)), fixed, pure, "Its size, without its sign.", absolute),
    plain(2, "sign", takes(arg("value", whole)), whole, pure, "-1, 0 or 1.", sign_of),
    plain(3, "sign", takes(arg("value", fixed)), whole, pure, "-1, 0 or 1.", sign_of),
    plain(4, "min", takes(arg("a", whole), arg("b", whole)), whole, pure, "The smaller.", smaller),
    plain(5, "min", takes(arg("a", fixed), arg("b", fixed)), fixed, pure, "The smaller.", smaller),
    plain(6, "max", takes(arg("a", whole), arg("b", whole)), whole, pure, "The larger.", larger),
    plain(7, "max", takes(arg("a", fixed), arg("b", fixed)), fixed, pure, "The larger.", larger),
    plain(8, "clamp", takes(arg("value", whole), arg("low", whole), arg("high", whole)), whole, pure,
          "The value, kept from `low` to `high`.", between),
    plain(9, "clamp", takes(arg("value", fixed), arg("low", fixed), arg("high", fixed)), fixed, pure,
          "The value, kept from `low` to `high`.", between),
    plain(10, "approach", takes(arg("value", whole), arg("target", whole), arg("step", whole)), whole, pure,
          "The value, moved toward the target by at most `step`.", nearer),
    plain(11, "approach", takes(arg("value", fixed), arg("target", fixed), arg("step", fixed)), fixed, pure,
          "The value, moved toward the target by at most `step`.", nearer),
    plain(12, "approach", takes(arg("value", vector), arg("target", vector), arg("step", fixed)), vector, pure,
          "The value, moved straight toward the target by at most `step`.", nearer_vector),
    plain(13, "lerp", takes(arg("from", fixed), arg("to", fixed), arg("share", fixed)), fixed, pure,
          "`from` when the share is 0, and `to` when it is 1.",
          [](Machine& m, Cell* r) { put_lerp(m, r, Fixed{r[0]}, Fixed{r[1]}, {r[2]}); }),
    plain(14, "lerp", takes(arg("from", vector), arg("to", vector), arg("share", fixed)), vector, pure,
          "`from` when the share is 0, and `to` when it is 1.",
          [](Machine& m, Cell* r) { put_lerp(m, r, vector_at(r), vector_at(r + 2), {r[4]}); }),
    plain(15, "floor", takes(arg("value", fixed)), whole, pure, "Rounds down.",
          [](Machine&, Cell* r) { r[0] = Fixed{r[0]}.floor(); }),
    plain(16, "ceil", takes(arg("value", fixed)), whole, pure, "Rounds up.",
          [](Machine&, Cell* r) { r[0] = Fixed{r[0]}.ceil(); }),
    plain(17, "round", takes(arg("value", fixed)), whole, pure, "Rounds to the nearest; halves go away from zero.",
          [](Machine&, Cell* r) { r[0] = Fixed{r[0]}.round(); }),
    plain(18, "sqrt", takes(arg("value", fixed)), fixed, pure, "The square root; 0 for a negative number.",
          [](Machine&, Cell* r) { put(r, sqrt({r[0]})); }),
    plain(19, "sin", takes(arg("degrees", fixed)), fixed, pure, "The sine.",
          [](Machine&, Cell* r) { put(r, sin({r[0]})); }),
    plain(20, "cos", takes(arg("degrees", fixed)), fixed, pure, "The cosine.",
          [](Machine&, Cell* r) { put(r, cos({r[0]})); }),
    plain(21, "angle", takes(arg("vector", vector)), fixed, pure, "Degrees clockwise from the right, -180 to 180.",
          [](Machine&, Cell* r) { put(r, angle_of(vector_at(r))); }),
    plain(22, "direction", takes(arg("degrees", fixed)), vector, pure, "A vector of length 1 at that angle.",
          [](Machine&, Cell* r) { put(r, Vec2{cos({r[0]}), sin({r[0]})}); }),
    plain(23, "length", takes(arg("vector", vector)), fixed, pure, "Its length.", length_of),
    plain(24, "distance", takes(arg("from", vector), arg("to", vector)), fixed, pure, "Pixels between two points.",
          distance_between),
    plain(25, "normalize", takes(arg("vector", vector), arg("length", fixed, Fixed::one_raw)), vector, pure,
          "The same direction at that length; (0, 0) stays as it is.", normalize),
    plain(26, "dot", takes(arg("a", vector), arg("b", vector)), fixed, pure, "The dot product.", dot),
    plain(27, "rotate", takes(arg("vector", vector), arg("degrees", fixed)), vector, pure, "Turns it clockwise.",
          rotate),
    plain(28, "random", takes(arg("low", whole), arg("high", whole)), whole, draws_random,
          "From `low` to `high`, both included. Each object has its own stream.", draw_number),
    plain(29, "random", takes(arg("low", fixed), arg("high", fixed)), fixed, draws_random,
          "From `low` to `high`, both included.", draw_number),
    plain(30, "chance", takes(arg("share", fixed)), Kind::boolean, draws_random,
          "True that often: never for 0, always for 1.",
          [](Machine& m, Cell* r) { put(r, draw_between(m.random_stream(), 0, Fixed::one_raw - 1) < r[0]); }),
    plain(31, "now", takes(), whole, reads_own, "Ticks since the match began.",
          [](Machine& m, Cell* r) { r[0] = static_cast<Cell>(m.world().tick); }),
    plain(32, "tick_rate", takes(), whole, reads_own, "Ticks in a second.",
          [](Machine& m, Cell* r) { r[0] = m.game().tick_rate; }),
    plain(33, "pow", takes(arg("base", whole), arg("exponent", whole)), whole, pure,
          "The base to that power, which is 0 or more.", raise_int),
    plain(34, "pow", takes(arg("base", fixed), arg("exponent", fixed)), fixed, pure,
          "The base to that power. A negative base needs a whole exponent.", raise_fixed),
    plain(35, "exp", takes(arg("exponent", fixed)), fixed, pure, "The number e to that power.",
          [](Machine& m, Cell* r) { put_power(m, r, "exp", exponential({r[0]})); }),
    plain(36, "log2", takes(arg("value", fixed)), fixed, pure, "The power of 2 that gives a value above 0.", logarithm),
    plain(37, "hash", takes(arg("a", whole), arg("b", whole, 0), arg("c", whole, 0), arg("d", whole, 0)), whole, pure,
          "An int of 0 or more that looks random, and is always the same for the same numbers.",
          [](Machine&, Cell* r) { r[0] = scramble({r, 4}); }),
    plain(38, "noise", takes(arg("at", fixed), arg("seed", whole, 0), arg("octaves", whole, 1)), fixed, pure,
          "From 0 to 1, rising and falling smoothly about once a unit. Each octave, up to 16, adds finer detail.",
          [](Machine& m, Cell* r) { put_noise(m, r, {{r[0]}, {}}, r[1], r[2]); }),
    plain(39, "noise", takes(arg("at", vector), arg("seed", whole, 0), arg("octaves", whole, 1)), fixed, pure,
          "The same over a plane.", [](Machine& m, Cell* r) { put_noise(m, r, vector_at(r), r[2], r[3]); }),
};
static_assert(is_numbered_from(0, builtins));

} // namespace number_table
} // namespace

constinit const BuiltinGroup number_builtins = {"Numbers, chance and time", number_table::builtins};

} // namespace tactus::sim
