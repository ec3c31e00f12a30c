#include "sim/prepare/steps.h"

namespace tactus::sim {

Result<void> prepare(Game& game) {
    game.is_prepared = false;
    Verdict verdict;
    for (const auto verify : {verify_composites, verify_settings, verify_interface, verify_animations, verify_types,
                              verify_levels, verify_program}) {
        verify(game, verdict);
        if (!verdict.is_clean()) {
            return Error{verdict.problem()};
        }
    }
    derive(game);
    game.is_prepared = true;
    return {};
}

} // namespace tactus::sim
