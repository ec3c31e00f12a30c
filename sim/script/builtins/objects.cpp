#include "sim/life/animate.h"
#include "sim/life/crossing.h"
#include "sim/life/holding.h"
#include "sim/life/levels.h"
#include "sim/life/lifecycle.h"
#include "sim/physics/movement.h"
#include "sim/script/builtins/groups.h"

namespace tactus::sim {
namespace {

using namespace table;
using enum Effect;

void spawn(Machine& machine, Cell* r) {
    const Game& game = machine.game();
    if (r[0] < 0 || r[0] >= std::ssize(game.types) || game.types[static_cast<std::size_t>(r[0])].role != Role::object) {
        return machine.fault("only a type declared with `object` can be spawned");
    }
    if (!machine.charge(1)) {
        return;
    }
    const std::uint32_t slot =
        spawn_child(machine.tick(), machine.subject_slot(), static_cast<std::uint16_t>(r[0]), vector_at(r + 1));
    if (slot == no_slot) {
        return machine.fault("cannot spawn " + game.types[static_cast<std::size_t>(r[0])].name + ": " +
                             why_no_room(machine.world(), game));
    }
    r[0] = id_of(machine.world(), slot).cell();
}

void destroy(Machine& machine, Cell* r) {
    if (const ObjectId id = ObjectId::from_cell(r[0]); find(machine.world(), id) != nullptr) {
        destroy_object(machine.tick(), id.slot);
    }
}

/// The object that a handle names, if it may be changed here.
Object* changeable(Machine& machine, Cell handle) {
    const Object* object = machine.need_object(handle);
    return object == nullptr || object->is_passive ? nullptr
                                                   : &machine.tick().world.objects[ObjectId::from_cell(handle).slot];
}

void grab(Machine& machine, Cell handle, Cell point, Vec2 offset) {
    State& world = machine.tick().world;
    Object* held = changeable(machine, handle);
    if (held == nullptr) {
        return;
    }
    const Object* link = &machine.subject();
    for (; link != nullptr && link != held && machine.charge(1);
         link = find(world, extra_id(world, *link, Field::holder))) {
    }
    if (link != nullptr) {
        return; // Two who grab each other in one tick: the first has hold.
    }
    if (const Object& holder = machine.subject(); held->level != holder.level) {
        if (held->type == machine.game().match_type || !machine.charge_for_all_objects()) {
            return;
        }
        const std::uint32_t slot = ObjectId::from_cell(handle).slot;
        if (const auto shift = shift_toward(machine.game(), holder.level, {}, held->level, {})) {
            cross_with_held(machine.tick(), slot, holder.level, *shift);
        } else {
            travel(machine.tick(), slot, holder.level, holder.position);
        }
    }
    take_hold(machine.tick(), machine.subject_slot(), *held, point, offset);
}

void let_go(Machine& machine, Cell* r) {
    Object* held = find(machine.world(), ObjectId::from_cell(r[0])) == nullptr ? nullptr : changeable(machine, r[0]);
    if (held != nullptr) {
        if (extra(machine.world(), *held, Field::holder) != 0) {
            note_new_overlaps(machine.tick(), ObjectId::from_cell(r[0]).slot);
        }
        for (const Field field : {Field::holder, Field::hold_point, Field::hold_x, Field::hold_y}) {
            set_extra(machine.tick().world, *held, field, 0);
        }
    }
}

void control(Machine& machine, Cell* r) {
    if (machine.need_player(r[0]) == nullptr) {
        return;
    }
    State& world = machine.tick().world;
    Object* next = r[1] == 0 ? nullptr : changeable(machine, r[1]);
    ObjectId& avatar = world.players[static_cast<std::size_t>(r[0] - 1)].avatar;
    if (r[1] != 0 && next == nullptr) {
        return;
    }
    if (find(world, avatar) != nullptr && world.objects[avatar.slot].player == r[0]) {
        world.objects[avatar.slot].player = 0;
    }
    avatar = ObjectId::from_cell(r[1]);
    if (next != nullptr) {
        next->player = static_cast<std::uint16_t>(r[0]);
    }
}

void next_player(Machine& machine, Cell* r) {
    const std::vector<Player>& players = machine.world().players;
    const auto first = static_cast<std::ptrdiff_t>(std::clamp<Cell>(r[0], 0, std::ssize(players)));
    const auto found =
        std::find_if(players.begin() + first, players.end(), [](const Player& player) { return player.is_present; });
    r[0] = found == players.end() ? 0 : found - players.begin() + 1;
}

void avatar_of(Machine& machine, Cell* r) {
    const Player* player = machine.need_player(r[0]);
    r[0] = player == nullptr ? 0 : player->avatar.cell();
}

const Hit& current_hit(const Machine& machine) {
    static constexpr Hit none;
    const Hit* hit = machine.view().work.current_hit;
    return hit == nullptr ? none : *hit;
}

namespace object_table {

constexpr std::array builtins = {
    plain(100, "spawn", takes(arg("type", Kind::type), arg("at", Kind::vector)), Kind::object, changes_world,
          "Makes an object. It starts once this script ends, so its variables can be set first.", spawn),
    plain(101, "destroy", takes(arg("object", Kind::object)), Kind::nothing, changes_world,
          "Stops an object at once, and removes it at the end of the tick. A stale handle does nothing.", destroy),
    plain(102, "grab", takes(arg("object", Kind::object), arg("point", Kind::name)), Kind::nothing, changes_world,
          "Keeps an object at a named point of this one's frames, as far as walls allow.",
          [](Machine& m, Cell* r) { grab(m, r[0], r[1], {}); }),
    plain(103, "grab", takes(arg("object", Kind::object), arg("offset", Kind::vector)), Kind::nothing, changes_world,
          "Keeps an object at an offset from this one, mirrored with its facing.",
          [](Machine& m, Cell* r) { grab(m, r[0], 0, clamp_either_way(vector_at(r + 1), limits::reach)); }),
    plain(104, "let_go", takes(arg("object", Kind::object)), Kind::nothing, changes_world,
          "Frees a grabbed object. Set its velocity to throw it.", let_go),
    plain(105, "control", takes(arg("player", Kind::player), arg("object", Kind::object)), Kind::nothing, changes_world,
          "Makes an object the player's avatar: it reads their controls, their view follows it, and it is destroyed "
          "when they leave.",
          control),
    sequence(106, "players", takes(), Kind::player, "Each player, in seat order.", next_player),
    plain(107, "player_count", takes(), Kind::integer, reads_own, "How many players there are.",
          [](Machine& m, Cell* r) {
              m.exert(m.world().players.size() / 4);
              r[0] = std::ranges::count(m.world().players, true, &Player::is_present);
          }),
    plain(108, "avatar", takes(arg("player", Kind::player)), Kind::object, reads_others, "The player's object.",
          avatar_of),
    plain(109, "number", takes(arg("player", Kind::player)), Kind::integer, pure,
          "The player's seat, from 1; 0 for none.", [](Machine&, Cell*) {}),
    plain(110, "hit_damage", takes(), Kind::integer, reads_own, "In a hit's handlers and vetoes: its damage.",
          [](Machine& m, Cell* r) { r[0] = current_hit(m).damage; }),
    plain(111, "hit_guarded", takes(), Kind::boolean, reads_own, "Likewise: whether the target guarded it.",
          [](Machine& m, Cell* r) { put(r, current_hit(m).is_guarded); }),
    plain(112, "hit_knockback", takes(), Kind::vector, reads_own, "Likewise: the velocity that it gives the target.",
          [](Machine& m, Cell* r) { put(r, current_hit(m).knockback); }),
    plain(113, "new_swing", takes(), Kind::nothing, changes_own,
          "Lets its attack hit the same targets again, as a new state or attacking action does.",
          [](Machine& m, Cell*) { start_swing(m.tick(), m.tick().world.objects[m.subject_slot()]); }),
    plain(114, "is_present", takes(arg("player", Kind::player)), Kind::boolean, reads_own,
          "Whether anyone has that player's seat now.",
          [](Machine& m, Cell* r) {
              put(r, r[0] > 0 && r[0] <= std::ssize(m.world().players) &&
                         m.world().players[static_cast<std::size_t>(r[0] - 1)].is_present);
          }),
    plain(115, "is_bot", takes(arg("player", Kind::player)), Kind::boolean, reads_own,
          "Whether the host plays that player with a bot, as a player of its own or in place of one who left.",
          [](Machine& m, Cell* r) {
              const Player* player = m.need_player(r[0]);
              put(r, player != nullptr && player->is_bot);
          }),
    plain(116, "is_world_paused", takes(), Kind::boolean, reads_others,
          "Whether the match is in a state that pauses the world.",
          [](Machine& m, Cell* r) { put(r, is_paused(m.world(), m.game())); }),
};
static_assert(is_numbered_from(100, builtins));

} // namespace object_table
} // namespace

constinit const BuiltinGroup object_builtins = {"Objects, players and hits", object_table::builtins};

} // namespace tactus::sim
