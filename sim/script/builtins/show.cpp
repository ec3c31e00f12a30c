#include "sim/life/animate.h"
#include "sim/math/hashing.h"
#include "sim/script/builtins/groups.h"

namespace tactus::sim {
namespace {

using namespace table;
using enum Effect;

void play(Machine& machine, Cell* r) {
    const Object& object = machine.subject();
    const std::uint16_t sheet = machine.view().type_of(object).animation;
    if (sheet == no_index) {
        return machine.fault("this object has no sheet to play an action from");
    }
    const std::vector<Action>& actions = machine.game().animations[sheet].actions;
    if (!machine.need_index(r[0], actions.size(), "action")) {
        return;
    }
    const bool is_new_state = object.state_time == 0 && !actions[static_cast<std::size_t>(r[0])].loops;
    if (r[0] != object.action || r[1] != 0 || is_new_state) {
        start_action(machine.tick(), machine.subject_slot(), static_cast<std::uint16_t>(r[0]));
    }
}

void emit(Machine& machine, ViewEvent::Kind kind, Cell name, Fixed strength, Vec2 offset) {
    Report& report = machine.tick().report;
    if (!machine.need_index(name, machine.game().names.size(), "name") || !report.admits_event()) {
        return;
    }
    const Object& object = machine.subject();
    const std::array<Cell, 5> identity = {static_cast<Cell>(machine.world().tick), static_cast<Cell>(kind), name,
                                          offset.x.raw, offset.y.raw};
    report.events.push_back(
        {.id = hash_words(identity, object.key),
         .kind = kind,
         .name = static_cast<std::uint32_t>(name),
         .strength = strength,
         .position = object.position +
                     Vec2{offset.x * object.facing, offset.y - Fixed{extra(machine.world(), object, Field::z)}},
         .facing = object.facing,
         .level = object.level,
         .is_everywhere = object.type == machine.game().match_type && kind != ViewEvent::Kind::effect,
         .source = object.key});
}

Spot named_spot(const Machine& machine, Cell name) {
    return spot_of(machine.view(), machine.subject(), frame_point(machine.game(), machine.subject(), name));
}

namespace show_table {

constexpr std::array builtins = {
    plain(500, "play", takes(arg("action", Kind::action), arg("restart", Kind::boolean, 0)), Kind::nothing, changes_own,
          "Shows an action. One that is showing already goes on, unless it plays once and the state is new.", play),
    method(501, "animation_done", takes(), Kind::boolean, reads_own, "Whether its action has played through once.",
           [](Machine& m, Cell* r) { put(r, has_finished_action(m.game(), m.subject())); }),
    method(502, "frame", takes(), Kind::integer, reads_own, "Which frame of its action is showing, from 0.",
           [](Machine& m, Cell* r) { r[0] = m.subject().frame; }),
    method(503, "point", takes(arg("point", Kind::name)), Kind::vector, reads_own,
           "Where a named point of its frame is in the level; its origin if this frame has none.",
           [](Machine& m, Cell* r) { put(r, named_spot(m, r[0]).position); }),
    plain(504, "sound", takes(arg("sound", Kind::name), arg("volume", Kind::fixed, Fixed::one_raw)), Kind::nothing,
          changes_own, "Plays a sound from where it is; the match's are heard everywhere.",
          [](Machine& m, Cell* r) {
              emit(m, ViewEvent::Kind::sound, r[0], std::clamp(Fixed{r[1]}, Fixed{}, Fixed::from_int(1)), {});
          }),
    plain(505, "effect", takes(arg("effect", Kind::name), arg("offset", Kind::vector, 0)), Kind::nothing, changes_own,
          "Shows particles at an offset from it, mirrored with its facing.",
          [](Machine& m, Cell* r) { emit(m, ViewEvent::Kind::effect, r[0], Fixed::from_int(1), point_at(r + 1)); }),
    plain(506, "shake", takes(arg("pixels", Kind::fixed)), Kind::nothing, changes_own,
          "Shakes the cameras that see it.",
          [](Machine& m, Cell* r) {
              emit(m, ViewEvent::Kind::shake, 0, std::clamp(Fixed{r[0]}, Fixed{}, limits::reach), {});
          }),
    method(507, "flash", takes(arg("ticks", Kind::integer, 4)), Kind::nothing, changes_own,
           "Draws it white for up to 600 ticks.",
           [](Machine& m, Cell* r) {
               emit(m, ViewEvent::Kind::flash, 0, Fixed::from_int(std::clamp<Cell>(r[0], 0, 600)), {});
           }),
    method(508, "point_z", takes(arg("point", Kind::name)), Kind::fixed, reads_own,
           "How high a named point is. On a body with a `lane`, `point` gives the place on the ground under it.",
           [](Machine& m, Cell* r) { put(r, named_spot(m, r[0]).z); }),
    plain(509, "mark", takes(arg("name", Kind::name)), Kind::nothing, changes_own,
          "Marks this moment on the timeline of the replay viewer.",
          [](Machine& m, Cell* r) { emit(m, ViewEvent::Kind::mark, r[0], {}, {}); }),
};
static_assert(is_numbered_from(500, builtins));

} // namespace show_table
} // namespace

constinit const BuiltinGroup show_builtins = {"Animation, sound and effects", show_table::builtins};

} // namespace tactus::sim
