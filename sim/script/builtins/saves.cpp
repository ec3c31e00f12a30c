#include "sim/life/memory.h"
#include "sim/script/builtins/groups.h"

namespace tactus::sim {
namespace {

using namespace table;
using enum Effect;

namespace save_table {

constexpr std::array builtins = {
    plain(700, "save_game", takes(), Kind::nothing, changes_world,
          "Asks the host to write the saved variables, as they are at the end of this tick.",
          [](Machine& m, Cell*) { m.tick().report.wants_save = true; }),
    plain(701, "erase_save", takes(), Kind::nothing, changes_world,
          "Gives every saved variable its first value, for a new game. The file changes when it is next written.",
          [](Machine& m, Cell*) {
              if (m.charge_for_all_objects()) {
                  erase_save(m.tick());
              }
          }),
};
static_assert(is_numbered_from(700, builtins));

} // namespace save_table
} // namespace

constinit const BuiltinGroup save_builtins = {"Saves", save_table::builtins};

} // namespace tactus::sim
