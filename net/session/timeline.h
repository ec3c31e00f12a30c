#pragma once

#include "net/inputs/confirmed_play.h"
#include "net/prediction/feed_receiver.h"
#include "net/prediction/input_clock.h"
#include "net/prediction/input_delay.h"
#include "net/prediction/predictor.h"
#include "net/prediction/smoother.h"
#include "net/session/connection.h"

namespace tactus::net {

/// What the local players hold, and have pressed since the last tick took it.
struct HeldControls {
    LocalControls held{};
    std::array<std::uint16_t, max_players_per_client> pressed{};
    LocalControls pushed{}; ///< Only their axes: those that went all the way.

    void set(std::size_t player, const sim::Controls& controls);
    LocalControls take();
};

/// A client's three times: the confirmed past from its feed, the predicted present, and what is drawn.
class Timeline {
public:
    /// The connection has its game.
    explicit Timeline(Connection& connection);

    void read_message(const Message& message, Time now);
    void read_packet(const Packet& packet, Time now);
    void read_snapshot(ByteSpan bytes) { feed_->read_snapshot(bytes, news_); }

    /// Call after a batch of reads. Makes and sends the inputs that are due, and predicts them.
    void advance(Time now, HeldControls& controls);

    bool send_command(TimedCommand command) { return commands_.add(std::move(command)); }

    /// Call while the link is down: nothing moves until the server sets the clock again.
    void stop() { epoch_.reset(); }

    bool has_begun() const { return has_begun_; }
    std::span<const std::uint16_t> seats() const { return seats_; }
    const sim::State* confirmed() const { return feed_->confirmed(); }
    const sim::State* predicted() const { return is_watching_ ? &play_.world() : &predictor_.world(); }
    View view() const;
    ViewEvents take_events() { return ledger_.take(); }
    std::vector<std::string> take_warnings() { return std::exchange(news_.warnings, {}); }
    NetworkFigures figures() const;

private:
    void start_clock(const message::Clock& clock, Time now);
    std::uint64_t make_inputs(Time now, HeldControls& controls);
    void send_inputs(Time now);
    void roll_back(std::uint64_t target_tick);
    std::uint64_t delay_ticks(Time now, std::uint64_t new_ticks);
    void predict(std::uint64_t new_ticks);
    void watch(std::uint64_t new_ticks);
    void show();
    void measure_lag();

    Connection& connection_;
    const sim::Game& game_;
    InputDelay input_delay_;
    std::uint64_t ticks_held_back_; ///< Inputs that have been made, and are not yet shown.
    std::vector<std::uint16_t> seats_;
    EventLedger ledger_;
    CommandOutbox commands_;
    Predictor predictor_;
    ConfirmedPlay play_;
    std::unique_ptr<FeedReceiver> feed_;
    FeedNews news_;
    InputClock clock_;
    Smoother smoother_;

    std::optional<std::uint8_t> epoch_; ///< While the clock runs.
    std::uint64_t server_tick_ = 0;     ///< The newest that has been heard of.
    std::uint64_t next_input_tick_ = 0;
    Time last_sent_{};
    bool has_begun_ = false;
    bool is_watching_ = false; ///< It shows `play_`, and predicts nothing.
    double mean_lag_ = 0;
    std::uint8_t lag_ = 0;
    std::array<sim::State, 2> shown_; ///< The previous tick, and the current one.
    std::uint64_t rollbacks_ = 0;
    std::uint64_t corrections_ = 0;
};

} // namespace tactus::net
