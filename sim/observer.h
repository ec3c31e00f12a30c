#pragma once

#include "sim/script/questions.h"
#include "sim/world.h"

namespace tactus::sim {

/// Runs code that is no part of a game's logic, such as its screens' values, on a world that it cannot change. It is
/// content with a partial world, where a private variable reads as whatever the client has.
class Observer {
public:
    // Loop iterations and calls.
    static constexpr std::uint32_t budget_of_run = 100'000;
    static constexpr std::uint32_t budget_of_round = 1'000'000;

    /// Whom the code runs as.
    struct Viewpoint {
        const Object* object = nullptr; ///< One of the world's; or null, for a blank one with these two:
        std::uint16_t level = 0;
        std::uint16_t player = 0; ///< A seat plus 1, or 0.
    };

    /// Verifies `code` and `composites`, which may come from anywhere. They continue the prepared game's own, so the
    /// code can call its fns.
    static Result<Observer> link(const Game& game, const Program& code, std::span<const Composite> composites);

    /// Whether run() takes it.
    bool can_run(std::uint32_t function) const;

    /// Refills the budget. Call it whenever the world may have changed.
    void start_round() { world_ = nullptr; }

    /// The function's result, until the next run; or null after a fault.
    const Cell* run(const State& world, std::uint32_t function, const Viewpoint& viewpoint, Questions& questions);

private:
    explicit Observer(Game game) : game_(std::move(game)) {}

    Game game_;
    const State* world_ = nullptr; ///< Of this round.
    Report report_;
    WorkspaceOwner workspace_;
};

/// What `whole` has after `first`, which it begins with.
Program rest_of_program(const Program& whole, const Program& first);

} // namespace tactus::sim
