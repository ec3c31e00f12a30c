#pragma once

#include "net/prediction/event_ledger.h"
#include "net/prediction/smoother.h"
#include "net/protocol/commands.h"

namespace tactus::net {

class FeedReceiver;

/// Runs a confirmed world forward with the local players' controls and commands. Everyone else keeps holding what they
/// held.
class Predictor {
public:
    /// `seats` are the local players', as they change.
    Predictor(const sim::Game& game, const std::vector<std::uint16_t>& seats, const CommandOutbox& commands,
              EventLedger& ledger)
        : game_(game), seats_(seats), commands_(commands), ledger_(ledger) {}

    const sim::State& world() const { return world_; }

    /// From now on, `feed` prepares each step.
    void consult(FeedReceiver& feed) { feed_ = &feed; }

    void remember(std::uint64_t tick, const LocalControls& controls);
    void forget_controls() { history_.fill({}); }

    /// Null if it has none for that tick.
    const LocalControls* controls_of(std::uint64_t tick) const;

    /// Whether the prediction of the step that led to `after` was given the same inputs.
    bool foresaw(const sim::State& after, std::span<const sim::Input> inputs) const;

    /// Starts again from `confirmed`.
    void roll_back(const sim::State& confirmed);

    /// Runs again from `confirmed` to the tick that it is at. `smoother`, unless it is null, learns what that moved.
    void correct(const sim::State& confirmed, Smoother* smoother);

    /// Does nothing if it is there or past it. It stops short after a tick that was heavy.
    void run_to(std::uint64_t tick);

private:
    struct Remembered {
        std::uint64_t tick = ~std::uint64_t{0};
        LocalControls controls{};
    };

    const sim::Game& game_;
    const std::vector<std::uint16_t>& seats_;
    const CommandOutbox& commands_;
    EventLedger& ledger_;
    FeedReceiver* feed_ = nullptr;
    sim::World world_;
    std::uint64_t first_tick_ = 0; ///< Of the last rollback.
    std::array<Remembered, 512> history_{};
    std::vector<sim::Input> inputs_;
};

} // namespace tactus::net
