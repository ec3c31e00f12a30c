#include "tests/laws/generate.h"

#include "sim/math/random.h"

#include <algorithm>
#include <span>

// Four sorts of world. A jumble mixes everything. The others are built so that one more law applies to them: a stack
// has room to travel, a calm world has no source of energy, and a course is the same at any speed.

namespace tactus::laws {
namespace {

using sim::Fixed;
using sim::Vec2;

struct Sort {
    std::string_view type;
    int width = 0; ///< Pixels, before a random part is added.
    int height = 0;
};

/// No call or operator has two operands that roll the dice, since compilers differ on which comes first.
class Generator {
public:
    explicit Generator(std::uint64_t seed) : stream_(seed) {
        sim::draw(stream_);
        // On a coarse grid, edges meet exactly. On a fine one, rounding shows.
        grain_ = pick(std::array{4 * Fixed::one_raw, Fixed::one_raw, Fixed::one_raw / 4, std::int64_t{2}});
    }

    Trial make() {
        const int sort = roll(0, 9);
        if (sort < 5) {
            jumble();
        } else if (sort < 7) {
            stack();
        } else if (sort < 8) {
            calm();
        } else {
            course();
        }
        choose_view();
        return {std::move(plan_), view_};
    }

private:
    int roll(int low, int high) { return static_cast<int>(sim::draw_between(stream_, low, high)); }
    bool one_in(int count) { return roll(1, count) == 1; }

    template <typename List>
    typename List::value_type pick(const List& list) {
        return list[static_cast<std::size_t>(roll(0, static_cast<int>(list.size()) - 1))];
    }

    Fixed length(int low, int high) {
        const std::int64_t steps = Fixed::from_int(high - low).raw / grain_;
        return Fixed::from_int(low) + Fixed{sim::draw_between(stream_, 0, steps) * grain_};
    }

    Fixed speed_up_to(int most) {
        const std::int64_t step = std::min(grain_, Fixed::one_raw / 2);
        return {sim::draw_between(stream_, 0, Fixed::from_int(most).raw / step) * step};
    }

    /// One time in `sinks`, it is downward.
    sim::Cell rise_up_to(int most, int sinks) {
        const sim::Cell size = speed_up_to(most).raw;
        return one_in(sinks) ? -size : size;
    }

    /// A rim closes each side that does not wrap.
    void frame(int columns, int rows, bool may_wrap_y) {
        plan_ = {columns, rows, std::string(static_cast<std::size_t>(columns) * static_cast<std::size_t>(rows), ' ')};
        if (one_in(3)) {
            plan_.wraps_y = may_wrap_y && one_in(2);
            plan_.wraps_x = !plan_.wraps_y || one_in(2);
        }
        for (int y = 0; y < rows; ++y) {
            for (int x = 0; x < columns; ++x) {
                const bool is_side = !plan_.wraps_x && (x == 0 || x == columns - 1);
                if (is_side || (!plan_.wraps_y && (y == 0 || y == rows - 1))) {
                    plan_.at(x, y) = '=';
                }
            }
        }
    }

    void scatter(std::string_view symbols, int count) {
        for (; count > 0; --count) {
            const int column = roll(0, plan_.columns - 1);
            char& cell = plan_.at(column, roll(0, plan_.rows - 1));
            cell = cell == ' ' ? pick(symbols) : cell;
        }
    }

    Thing& add(const Sort& sort, Vec2 position) {
        const Vec2 size = {length(sort.width, sort.width + 4), length(sort.height, sort.height + 4)};
        Thing& thing = plan_.things.emplace_back(Thing{sort.type, position, size, one_in(2)});
        thing[Setting::tag] = std::ssize(plan_.things);
        thing[Setting::pull] = Fixed::one_raw;
        thing[Setting::checks] = static_cast<sim::Cell>(Checks::solids);
        return thing;
    }

    static bool overlap(const Thing& a, const Thing& b) {
        return abs(a.position.x - b.position.x) * 2 < a.size.x + b.size.x && a.position.y > b.position.y - b.size.y &&
               b.position.y > a.position.y - a.size.y;
    }

    /// Within the rim, and most often clear of tiles and of the others.
    Thing& add_anywhere(const Sort& sort) {
        Thing& thing = add(sort, {});
        const int half = static_cast<int>((thing.size.x / 2).ceil() + 3) / 4 * 4;
        const int tall = static_cast<int>(thing.size.y.ceil() + 3) / 4 * 4;
        const bool may_overlap = one_in(16);
        const auto others = std::span(plan_.things).first(plan_.things.size() - 1);
        for (int attempt = 0; attempt < 8; ++attempt) {
            thing.position = {length(cell_side + half, (plan_.columns - 1) * cell_side - half),
                              length(cell_side + tall, (plan_.rows - 1) * cell_side)};
            if (!others.empty() && one_in(3)) { // On top of another.
                const Thing& under = others.begin()[roll(0, static_cast<int>(others.size()) - 1)];
                const Vec2 on_top = under.position + Vec2{length(-4, 4), -under.size.y};
                const bool fits =
                    on_top.y >= Fixed::from_int(cell_side + tall) &&
                    abs(on_top.x * 2 - plan_.size().x) / 2 + Fixed::from_int(half + cell_side) <= plan_.size().x / 2;
                thing.position = fits ? on_top : thing.position;
            }
            if (may_overlap ||
                std::ranges::none_of(others, [&](const Thing& other) { return overlap(thing, other); })) {
                break;
            }
        }
        if (!may_overlap) {
            clear_round(thing);
        }
        return thing;
    }

    void clear_round(const Thing& thing) {
        const auto cell = [](Fixed at) { return static_cast<int>(at.floor()) / cell_side; };
        const Fixed half = thing.size.x / 2;
        for (int y = cell(thing.position.y - thing.size.y); y <= cell(thing.position.y - Fixed{1}); ++y) {
            for (int x = cell(thing.position.x - half); x <= cell(thing.position.x + half - Fixed{1}); ++x) {
                plan_.at(x, y) = plan_.at(x, y) == '=' ? '=' : ' ';
            }
        }
    }

    /// Makes a lift turn back before it, or what is `load` pixels tall on it, reaches the rim.
    void keep_inside(Thing& lift, Fixed load) {
        const Fixed rim = Fixed::from_int(cell_side);
        const Fixed half = lift.size.x / 2;
        const Fixed ahead = (lift.faces_left ? lift.position.x : plan_.size().x - lift.position.x) - half - rim;
        const Fixed above = lift.position.y - lift.size.y - load - rim;
        const Fixed below = plan_.size().y - lift.position.y - rim;
        const auto limit = [&](Setting setting, Fixed room) {
            const sim::Cell most = std::max<sim::Cell>(room.raw / lift[Setting::period], 0);
            lift[setting] = std::clamp(lift[setting], -most, most);
        };
        if (!plan_.wraps_x) {
            limit(Setting::speed, ahead);
        }
        if (!plan_.wraps_y) {
            limit(Setting::rise, lift[Setting::rise] > 0 ? above : below);
        }
    }

    void drive_lift(Thing& lift) {
        const int most = one_in(4) ? 20 : 3;
        lift[Setting::speed] = one_in(4) ? 0 : speed_up_to(most).raw;
        lift[Setting::rise] = one_in(4) ? 0 : -rise_up_to(most, 2);
        lift[Setting::period] = roll(3, 12);
    }

    void jumble() {
        static constexpr std::array<Sort, 24> sorts = {{
            {"Walker", 8, 12}, {"Walker", 4, 4},   {"Feeler", 8, 12},  {"Giant", 12, 12}, {"Crate", 12, 12},
            {"Crate", 8, 8},   {"Raft", 16, 4},    {"Ball", 4, 4},     {"Lift", 24, 4},   {"Lift", 12, 16},
            {"Cloud", 24, 4},  {"Ramp", 24, 12},   {"Coin", 4, 4},     {"Shot", 4, 4},    {"Rocket", 4, 4},
            {"Saw", 8, 8},     {"Fighter", 8, 16}, {"Rover", 8, 8},    {"Puck", 4, 4},    {"Block", 12, 12},
            {"Hopper", 8, 8},  {"Table", 16, 16},  {"Brawler", 8, 12}, {"Phantom", 8, 8},
        }};
        const int columns = roll(6, 9);
        frame(columns, roll(6, 7), true);
        plan_.ticks = 20;
        scatter("###--H~^i><oGh/L/Labpq7|_wWTx", roll(0, 16));
        for (int count = roll(2, 6); count > 0; --count) {
            Thing& thing = add_anywhere(pick(sorts));
            const int most = one_in(5) ? 40 : 5;
            thing[Setting::speed] = one_in(4) ? 0 : speed_up_to(most).raw;
            thing[Setting::rise] = one_in(2) ? 0 : rise_up_to(most, 3);
            thing[Setting::period] = one_in(2) ? 0 : roll(2, 12);
            thing[Setting::pull] = one_in(8) ? -Fixed::one_raw : Fixed::one_raw;
            thing[Setting::senses] = one_in(6) ? 1 : 0;
            if (thing.type == "Lift" || thing.type == "Cloud" || thing.type == "Ramp" || thing.type == "Table") {
                drive_lift(thing);
                keep_inside(thing, {});
            }
        }
        // States see each other's doings in id order. So things sense in even ticks, and each odd one has at most one
        // act or its sequel, which is six ticks later.
        constexpr std::array<sim::Cell, 4> turns = {1, 3, 5, 13};
        for (std::size_t turn = one_in(2) ? 1 : 0; Thing & thing : plan_.things) {
            if (turn < turns.size() && one_in(3)) {
                thing[Setting::act] = roll(1, static_cast<int>(Act::count) - 1);
                thing[Setting::act_at] = turns[turn++];
                thing[Setting::partner] = roll(1, static_cast<int>(plan_.things.size()));
            }
        }
    }

    void hills() {
        const int floor = plan_.rows - 2;
        for (int x = 1; x + 4 < plan_.columns; x += 4) {
            const auto hill = pick(std::array<std::string_view, 6>{"/L ", "/#L", "abL", "p-q", " _ ", "   "});
            for (int part = 0; part < 3; ++part) {
                plan_.at(x + part, floor) = hill.begin()[part];
            }
        }
    }

    void stack() {
        frame(9, 10, true);
        plan_.ticks = 24;
        const bool walks = !plan_.wraps_y && one_in(3);
        Vec2 top;
        if (walks) {
            hills();
            const std::string_view type = one_in(2) ? "Giant" : "Cart";
            top = add({type, 16, 8}, {length(60, 84), Fixed::from_int(8 * cell_side)}).position;
            plan_.things[0][Setting::speed] = speed_up_to(3).raw;
            plan_.things[0][Setting::period] = roll(6, 10);
        } else {
            const auto type = pick(std::array<std::string_view, 3>{"Lift", "Cloud", "Ramp"});
            top = add({type, 24, 8}, {length(48, 96), length(96, 128)}).position;
            drive_lift(plan_.things[0]);
        }
        // The stack is put on top of a ramp's box, and must have fallen on to the slope before that moves away.
        const int settling = plan_.things[0].type == "Ramp" ? 8 : 0;
        plan_.ticks += settling;
        plan_.things[0][Setting::delay] = settling + roll(1, 3);
        const Fixed feet = top.y;
        for (int count = roll(1, 3); count > 0; --count) {
            top.y -= plan_.things.back().size.y;
            const auto type = pick(std::array<std::string_view, 5>{"Crate", "Giant", "Raft", "Walker", "Feeler"});
            const bool is_last = type == "Walker" || type == "Feeler";
            Thing& rider = add({type, 8, 8}, top + Vec2{length(-2, 2), {}});
            rider[Setting::rides] = rider[Setting::tag] - 1;
            count = is_last ? 0 : count;
        }
        if (!walks) {
            keep_inside(plan_.things[0], feet - top.y + Fixed::from_int(12));
        }
        if (one_in(3)) {
            Thing& thing = plan_.things.begin()[roll(0, static_cast<int>(plan_.things.size()) - 1)];
            thing[Setting::act] = static_cast<sim::Cell>(Act::halt);
            thing[Setting::act_at] = 1 + 2 * sim::Cell{roll(2, 8)};
        }
        scatter("~^", roll(0, 4));
        for (int count = roll(0, 2); count > 0; --count) {
            add({"Coin", 4, 4}, {length(24, 120), length(24, 136)});
        }
    }

    void calm() {
        static constexpr std::array<Sort, 4> sorts = {{{"Ball", 4, 4}, {"Ball", 8, 8}, {"Puck", 4, 4}, {"Bead", 4, 4}}};
        frame(6, 6, false);
        plan_.ticks = 48;
        scatter("##--H~ioo/Lap7|_", roll(0, 8));
        if (one_in(2)) {
            add_anywhere({one_in(2) ? "Lift" : "Cloud", 16, 4});
        }
        for (int count = roll(1, 2); count > 0; --count) {
            Thing& thing = add_anywhere(pick(sorts));
            thing[Setting::speed] = speed_up_to(one_in(4) ? 30 : 4).raw;
            thing[Setting::rise] = speed_up_to(one_in(4) ? 30 : 6).raw;
            thing[Setting::pull] = thing.type == "Ball" && one_in(4) ? -Fixed::one_raw : Fixed::one_raw;
            thing[Setting::checks] = static_cast<sim::Cell>(Checks::energy);
        }
    }

    /// A probe goes up to 96 pixels in a straight line, past things that stand still.
    void course() {
        frame(10, 10, true);
        plan_.ticks = 24;
        view_.pace = pick(std::array{3, 8, 12, 24});
        const auto type = pick(std::array<std::string_view, 4>{"GhostProbe", "BodyProbe", "ShotProbe", "RidingProbe"});
        const bool rides = type == "RidingProbe";
        const int way = roll(0, type == "GhostProbe" ? 3 : 2); // Across, up, down, or at a slant.
        const Fixed stride = Fixed::from_int(2) + speed_up_to(2);
        const Fixed slant = speed_up_to(3);
        const Vec2 step = std::array{Vec2{stride, {}}, Vec2{{}, -stride}, Vec2{{}, stride}, Vec2{stride, slant}}.at(
            static_cast<std::size_t>(way));
        const Vec2 start = {way == 1 || way == 2 ? length(40, 120) : length(28, 36), way == 0   ? length(40, 120)
                                                                                     : way == 1 ? length(124, 132)
                                                                                                : length(28, 32)};
        for (int count = roll(0, 3); count > 0; --count) {
            const Vec2 at = start + step * Fixed::from_int(roll(6, 24));
            plan_.at(static_cast<int>(at.x.floor()) / cell_side, static_cast<int>(at.y.floor() - 1) / cell_side) =
                pick(std::string_view(rides ? "~^" : "~^~^#|_-Wx"));
        }
        add({type, 4, 4}, start).faces_left = false;
        Thing& mover = rides ? add({one_in(2) ? "Lift" : "Cloud", 12, 4}, start) : plan_.things[0];
        mover.position.y += rides ? mover.size.y : Fixed{};
        mover.faces_left = false;
        mover[Setting::speed] = step.x.raw;
        mover[Setting::rise] = -step.y.raw;
        mover[Setting::delay] = 1;
        for (int count = roll(1, 4); count > 0; --count) {
            const Vec2 on_course = start + step * Fixed::from_int(roll(6, 24));
            const Vec2 at = on_course + Vec2{length(-4, 4), length(-4, 4)};
            const auto sort = pick(std::array<std::string_view, 4>{"Coin", "Target", "Target", "Lift"});
            add({rides && sort == "Lift" ? "Coin" : sort, 2, 2}, at);
        }
    }

    bool is_in_a_wall(const Thing& thing) const {
        for (int y = 0; y < plan_.rows; ++y) {
            for (int x = 0; x < plan_.columns; ++x) {
                const Thing cell = {
                    {}, pixels_of(x, y + 1) + Vec2{Fixed::from_int(cell_side / 2), {}}, pixels_of(1, 1)};
                if (std::string_view(" ~^HW-pqT").find(plan_.at(x, y)) == std::string_view::npos &&
                    overlap(thing, cell)) {
                    return true;
                }
            }
        }
        return false;
    }

    /// Rooms load one after another, so the first one's things would get free before they could feel the next one's.
    bool starts_tangled() const {
        const auto at_full_size = [](Thing thing) {
            thing.size = thing.type == "Fighter" ? Vec2{Fixed::from_int(10), Fixed::from_int(20)} : thing.size;
            return thing;
        };
        return std::ranges::any_of(plan_.things, [&](const Thing& a) {
            return is_in_a_wall(at_full_size(a)) || std::ranges::any_of(plan_.things, [&](const Thing& b) {
                       return &a != &b && overlap(at_full_size(a), at_full_size(b));
                   });
        });
    }

    void choose_view() {
        view_.order = sim::draw(stream_);
        view_.is_mirrored = !one_in(4);
        const int far = one_in(4) ? 40 : 3; // The engine keeps tiles in blocks of 32.
        view_.shift_x = roll(0, plan_.wraps_x ? plan_.columns - 1 : far);
        view_.shift_y = roll(0, plan_.wraps_y ? plan_.rows - 1 : far);
        if (!plan_.wraps_x && !plan_.wraps_y && one_in(2) && (view_.pace != 1 || !starts_tangled())) {
            view_.cut_y = one_in(2) ? roll(2, plan_.rows - 2) : 0;
            view_.cut_x = view_.cut_y == 0 || one_in(3) ? roll(2, plan_.columns - 2) : 0;
        }
    }

    std::uint64_t stream_;
    std::int64_t grain_ = 0; ///< Fixed::raw. It is even, so that a body has a middle.
    Plan plan_;
    View view_;
};

} // namespace

Trial generate(std::uint64_t seed) {
    return Generator(seed).make();
}

} // namespace tactus::laws
