#pragma once

#include "cli/scenario/prepare.h"
#include "sim/bot.h"

namespace tactus::cli {

/// Plays a scenario's steps against a world that its caller steps. `prepared` must outlive it.
class ScenarioRunner {
public:
    explicit ScenarioRunner(const PreparedScenario& prepared);

    /// Checks what is expected of `world`, and adds the inputs for the next step. Call it once for each tick. It is
    /// false once the scenario has ended or failed.
    bool advance(const sim::World& world, std::vector<sim::Input>& inputs);

    /// Call it in place of the step after the last advance(). An expectation that was never checked is a failure.
    void finish(const sim::World& world);

    /// Which expectation failed, and how things stood.
    const std::optional<std::string>& failure() const { return failure_; }

private:
    using Step = Scenario::Step;

    /// False while the step has to wait, or if it fails.
    bool perform(const Step& step, const sim::World& world, std::vector<sim::Input>& inputs);
    void steer(const Step& step, std::vector<sim::Input>& inputs);
    void play_bots(const sim::World& world, std::vector<sim::Input>& inputs);
    bool expect(const Step& step, const sim::World& world, std::uint64_t deadline);

    const PreparedScenario& prepared_;
    sim::Game condition_game_; ///< The prepared one, with one condition at a time as its bot.
    std::vector<std::optional<sim::Bot>> checkers_;
    std::vector<sim::Bot> bots_;
    std::vector<const Step*> always_;
    std::size_t always_checked_ = 0;  ///< How many of those have been checked after a tick.
    std::vector<sim::Controls> held_; ///< By seat.
    std::vector<bool> is_sampled_;    ///< By seat: its next change of controls is an input of its own.
    std::size_t next_step_ = 0;
    std::uint64_t step_began_ = 0; ///< A tick.
    std::optional<std::string> failure_;
};

} // namespace tactus::cli
