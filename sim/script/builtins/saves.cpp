#include "sim/life/memory.h"
#include "sim/script/builtins/groups.h"

namespace tactus::sim {
namespace {

using namespace table;
using enum Effect;

namespace save_table {

bool can_erase(Machine& machine) {
    const State& world = machine.world();
    return machine.charge_for_all_objects() &&
           machine.tick().work.effort.spend(world.world_cells.size() + world.player_cells.size() + world.cells_in_use +
                                            world.memories.size() / 16);
}

void erase_one_player(Machine& machine, Cell* registers) {
    const Tick& tick = machine.tick();
    const Player* player = machine.need_player(registers[0]);
    if (player != nullptr && tick.work.effort.spend(Effort::record + tick.game.player_cells.size())) {
        erase_player(tick, static_cast<std::size_t>(registers[0] - 1));
    }
}

void is_host(Machine& machine, Cell* registers) {
    const Player* player = machine.need_player(registers[0]);
    put(registers, player != nullptr && player->identity >= 1 && player->identity <= limits::players);
}

void shares_machine(Machine& machine, Cell* registers) {
    const Player* one = machine.need_player(registers[0]);
    const Player* other = one != nullptr ? machine.need_player(registers[1]) : nullptr;
    put(registers,
        other != nullptr &&
            std::max(one->identity, other->identity) - std::min(one->identity, other->identity) < limits::players);
}

constexpr std::array builtins = {
    plain(700, "save_game", takes(), Kind::nothing, changes_world,
          "Asks the host to write the saved variables, as they are at the end of this tick.",
          [](Machine& m, Cell*) { m.tick().report.wants_save = true; }),
    plain(701, "erase_save", takes(), Kind::nothing, changes_world,
          "Gives every saved variable its first value, absent players' too. The host first keeps a dated copy.",
          [](Machine& m, Cell*) {
              if (can_erase(m)) {
                  erase_save(m.tick());
              }
          }),
    plain(702, "erase_player", takes(arg("player", Kind::player)), Kind::nothing, changes_world,
          "Gives one player's saved variables their first values, and takes that player out of the save.",
          erase_one_player),
    plain(703, "erase_world", takes(), Kind::nothing, changes_world,
          "Gives the saved variables of the world and its objects their first values. The host first keeps a dated "
          "copy.",
          [](Machine& m, Cell*) {
              if (can_erase(m)) {
                  erase_world(m.tick());
              }
          }),
    plain(704, "is_host", takes(arg("player", Kind::player)), Kind::boolean, reads_own,
          "Whether the player is at the machine that runs the match and keeps its save. On a server, nobody is.",
          is_host),
    plain(705, "shares_machine", takes(arg("player", Kind::player), arg("other", Kind::player)), Kind::boolean,
          reads_own, "Whether two players are local players of one machine, or the same player.", shares_machine),
    plain(706, "is_owner", takes(arg("player", Kind::player)), Kind::boolean, reads_own,
          "Whether the player owns the room: they opened it, or the role has passed to them. Offline and in a hosted "
          "game, it is the first player at that machine.",
          [](Machine& m, Cell* r) { put(r, m.need_player(r[0]) != nullptr && r[0] == room_owner(m.world())); }),
    plain(707, "room_owner", takes(), Kind::player, reads_own,
          "The player who owns the room, or none, as in a server's own rooms.",
          [](Machine& m, Cell* r) { r[0] = room_owner(m.world()); }),
};
static_assert(is_numbered_from(700, builtins));

} // namespace save_table
} // namespace

constinit const BuiltinGroup save_builtins = {"Saves", save_table::builtins};

} // namespace tactus::sim
