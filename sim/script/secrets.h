#pragma once

#include "sim/game.h"
#include "sim/script/builtin.h"

// What a script can ask for that a client of the state feed is not sent.

namespace tactus::sim {

/// Null unless `cell` is part of a private one of `variables`.
const Variable* private_variable_at(std::span<const Variable> variables, Cell cell);

/// The private variable of the running object that an instruction of `function` reads, or null.
const Variable* own_secret_read_by(const Game& game, const Function& function, Instruction instruction);

/// By function: whether it has such an instruction, or calls one that has.
std::vector<bool> find_readers_of_own_secrets(const Game& game);

/// Whether its result depends on objects that may be out of a client's view. `second` is its second register: the word
/// `match` compiles to `all` with that type there, and every client has the match.
inline bool needs_whole_level(const Game& game, const Builtin& builtin, Cell second) {
    return builtin.name == "count" || (builtin.name == "all" && second != game.match_type);
}

} // namespace tactus::sim
