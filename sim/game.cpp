#include "sim/game.h"

#include "sim/game/prepare.h"
#include "sim/math/hashing.h"

namespace tactus::sim {

Result<void> prepare(Game& game) {
    game.is_prepared = false;
    Verdict verdict;
    for (const auto verify : {verify_settings, verify_animations, verify_types, verify_levels, verify_program}) {
        verify(game, verdict);
        if (!verdict.is_clean()) {
            return Error{verdict.problem()};
        }
    }
    derive(game);
    game.is_prepared = true;
    return {};
}

std::uint32_t intern(Game& game, std::string_view name) {
    if (game.names.empty()) {
        game.names.emplace_back();
    }
    const auto index = static_cast<std::uint32_t>(std::ranges::find(game.names, name) - game.names.begin());
    if (index == game.names.size()) {
        game.names.emplace_back(name);
    }
    return index;
}

std::uint64_t placement_key(std::string_view level, std::string_view editor_id) {
    return hash_text(editor_id, hash_text(level, 0));
}

} // namespace tactus::sim
