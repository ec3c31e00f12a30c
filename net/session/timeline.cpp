#include "net/session/timeline.h"

#include "net/inputs/inputs_receiver.h"
#include "net/prediction/hide_private.h"
#include "net/state/state_receiver.h"

#include <cmath>

namespace tactus::net {
namespace {

constexpr std::uint64_t max_tick = std::uint64_t{1} << 48U; // Well within what a double holds exactly.
constexpr std::uint64_t max_predicted_ticks = 240;
constexpr std::uint64_t least_repeated_ticks = 12;
constexpr Time keep_alive_interval = std::chrono::milliseconds(250);

struct Place {
    std::uint64_t key = 0;
    std::uint16_t level = 0;
    sim::Vec2 position;
    sim::Cell z = 0;

    friend bool operator==(const Place&, const Place&) = default;
};

std::vector<Place> places_of_avatars(const sim::State& world, std::span<const std::uint16_t> seats) {
    std::vector<Place> places;
    for (const std::uint16_t seat : seats) {
        const sim::Object* avatar = sim::find(world, world.players[seat].avatar);
        places.push_back(avatar == nullptr ? Place{}
                                           : Place{avatar->key, avatar->level, avatar->position,
                                                   sim::extra(world, *avatar, sim::Field::z)});
    }
    return places;
}

/// The player's choice, or else the game's. Nothing if both leave it automatic.
std::optional<std::uint32_t> chosen_delay(const Connection& connection) {
    const std::int32_t games = connection.game()->settings.input_delay;
    const std::optional<std::uint32_t> players = connection.options().input_delay;
    if (connection.feed() != content::Feed::inputs) {
        return 0;
    }
    if (!players && games < 0) {
        return std::nullopt;
    }
    return std::min<std::uint32_t>(players.value_or(static_cast<std::uint32_t>(games)),
                                   content::Settings::max_input_delay);
}

} // namespace

void HeldControls::set(std::size_t player, const sim::Controls& controls) {
    pressed[player] |= static_cast<std::uint16_t>(controls.buttons & ~held[player].buttons);
    const sim::Controls before = std::exchange(held[player], controls);
    for (std::size_t index = 0; index < controls.axes.size(); ++index) {
        std::int8_t& axis = held[player].axes[index];
        axis = std::max<std::int8_t>(axis, -sim::Controls::axis_max);
        if (axis != before.axes[index] && (axis == sim::Controls::axis_max || axis == -sim::Controls::axis_max)) {
            pushed[player].axes[index] = axis;
        }
    }
}

LocalControls HeldControls::take() {
    LocalControls controls = held;
    for (std::size_t player = 0; player < controls.size(); ++player) {
        controls[player].buttons |= std::exchange(pressed[player], 0);
        const sim::Controls tapped = std::exchange(pushed[player], {});
        for (std::size_t index = 0; index < tapped.axes.size(); ++index) {
            if (controls[player].axes[index] == 0) {
                controls[player].axes[index] = tapped.axes[index];
            }
        }
    }
    return controls;
}

Timeline::Timeline(Connection& connection)
    : connection_(connection), game_(connection.game()->logic), input_delay_(chosen_delay(connection), game_.tick_rate),
      ticks_held_back_(static_cast<std::uint64_t>(input_delay_.ticks())), predictor_(game_, seats_, commands_, ledger_),
      play_(game_, ledger_), clock_(game_.tick_rate) {
    if (connection.feed() == content::Feed::inputs) {
        feed_ = std::make_unique<InputsReceiver>(game_, predictor_, connection.options().desync_reports,
                                                 connection.options().on_confirmed);
    } else {
        feed_ = std::make_unique<StateReceiver>(game_, seats_);
    }
    if (connection.options().is_drawn) {
        predictor_.consult(*feed_);
    }
}

void Timeline::start_clock(const message::Clock& clock, Time now) {
    if (clock.tick > max_tick) {
        news_.failure = Error{"The server's clock is at an impossible tick."};
        return;
    }
    // A delay longer than the round trip must make the inputs earlier, since the world cannot be drawn later.
    const double round_trip_ticks = to_seconds(connection_.round_trip()) * game_.tick_rate;
    clock_.start(clock.tick, now, connection_.round_trip(), std::max(1.0, input_delay_.ticks() - round_trip_ticks));
    epoch_ = clock.epoch;
    if (clock.tick < server_tick_) { // The server has gone back, after a crash.
        commands_.forget_confirmed(server_tick_);
        ledger_.forget_from(clock.tick);
    }
    server_tick_ = clock.tick;
    next_input_tick_ = clock_.due_tick() - 1;
    predictor_.forget_controls();
    news_.needs_rollback = true;
}

void Timeline::read_message(const Message& message, Time now) {
    if (const auto* clock = std::get_if<message::Clock>(&message)) {
        start_clock(*clock, now);
    } else if (const auto* seats = std::get_if<message::Seats>(&message)) {
        seats_ = seats->seats;
        std::erase_if(seats_, [this](std::uint16_t seat) { return seat >= game_.max_players; });
        seats_.resize(std::min(seats_.size(), max_players_per_client));
        news_.needs_rollback = true;
    } else {
        feed_->read_message(message, news_);
    }
}

void Timeline::read_packet(const Packet& packet, Time now) {
    BitReader in(packet.bytes);
    const PacketHeader header = read_header(in, server_tick_);
    if (!epoch_ || !in.ok()) {
        return;
    }
    server_tick_ = std::max(server_tick_, header.tick);
    if (header.timing) {
        clock_.note_timing(*header.timing, header.tick, now);
    }
    if (header.commands_taken) {
        commands_.acknowledge(*header.commands_taken, header.tick);
    }
    feed_->read_packet(packet.sequence, header.tick, in, news_);
}

/// Returns how many ticks fell due.
std::uint64_t Timeline::make_inputs(Time now, HeldControls& controls) {
    clock_.advance(now);
    const std::uint64_t due = clock_.due_tick();
    const std::uint64_t count = due > next_input_tick_ ? std::min(due - next_input_tick_, max_predicted_ticks) : 0;
    for (std::uint64_t left = count; left > 0; --left) {
        commands_.schedule(due - left);
        predictor_.remember(due - left, controls.take());
        clock_.note_sent(due - left, now);
        next_input_tick_ = due;
    }
    return count;
}

void Timeline::send_inputs(Time now) {
    const std::uint64_t confirmed_tick =
        confirmed() == nullptr ? server_tick_ : std::min(confirmed()->tick, server_tick_);
    InputPacket packet{.epoch = *epoch_,
                       .receipts = feed_->receipts(),
                       .confirmed_tick = confirmed_tick,
                       .ping = static_cast<std::uint8_t>(std::min<std::int64_t>(clock_.round_trip() / ping_unit, 255)),
                       .players = static_cast<std::uint8_t>(seats_.size()),
                       .end_tick = next_input_tick_,
                       .lag = lag_};
    commands_.fill(packet);
    const std::uint64_t most = std::clamp<std::uint64_t>(next_input_tick_ - std::min(next_input_tick_, server_tick_),
                                                         least_repeated_ticks, InputPacket::max_ticks);
    for (std::uint64_t back = 1; back <= std::min(most, next_input_tick_); ++back) {
        const LocalControls* controls = predictor_.controls_of(next_input_tick_ - back);
        if (controls == nullptr) {
            break;
        }
        packet.ticks.push_back(*controls);
    }
    std::ranges::reverse(packet.ticks);
    connection_.send_packet(encode_input_packet(packet));
    last_sent_ = now;
}

void Timeline::roll_back(std::uint64_t target_tick) {
    const std::uint64_t tick = predictor_.world().tick;
    if (!has_begun_ || tick < confirmed()->tick || tick > target_tick) {
        predictor_.roll_back(*confirmed());
        return;
    }
    const std::vector<Place> before = places_of_avatars(predictor_.world(), seats_);
    predictor_.correct(*confirmed(), connection_.options().is_drawn ? &smoother_ : nullptr);
    ++rollbacks_;
    const auto is_unmoved = [](const Place& a, const Place& b) { return a.key != b.key || a == b; };
    corrections_ += std::ranges::equal(before, places_of_avatars(predictor_.world(), seats_), is_unmoved) ? 0U : 1U;
}

void Timeline::show() {
    if (connection_.options().is_drawn) {
        std::swap(shown_[0], shown_[1]);
        shown_[1] = *predicted();
        if (!is_watching_) {
            smoother_.apply(shown_[1]);
        }
        feed_->interpolate(shown_[1]);
        if (connection_.options().hides_private) {
            hide_private(shown_[1], game_, seats_);
        }
    }
}

/// The next input makes a tick more, and answers what is drawn now. A client that draws nothing sees the last snapshot.
void Timeline::measure_lag() {
    constexpr double steadiness = 0.75; // Each change is a recorded input.
    if (game_.compensates_lag && connection_.feed() == content::Feed::state) {
        const auto ahead = static_cast<double>(predictor_.world().tick - confirmed()->tick);
        mean_lag_ += (ahead - mean_lag_) / 16;
        const double lag = std::min(1 + (connection_.options().is_drawn ? feed_->drawing_lag() : mean_lag_), 255.0);
        lag_ = std::abs(lag - lag_) > steadiness ? static_cast<std::uint8_t>(std::lround(lag)) : lag_;
    }
}

void Timeline::watch(std::uint64_t new_ticks) {
    if (!std::exchange(is_watching_, true) || news_.has_new_world) {
        play_.restart(*confirmed());
        ledger_.doubt_predictions();
        smoother_ = {};
        show();
    } else {
        for (std::vector<sim::Input>& inputs : news_.ticks) {
            play_.add(std::move(inputs));
        }
    }
    for (std::uint64_t left = new_ticks; left > 0; --left) {
        play_.advance();
        if (left <= 2) {
            show();
        }
    }
}

/// Returns how many ticks are due to be shown, now that `new_ticks` inputs have been made.
std::uint64_t Timeline::delay_ticks(Time now, std::uint64_t new_ticks) {
    const auto players = std::ranges::count(confirmed()->players, true, &sim::Player::is_present);
    input_delay_.adjust(now, clock_.round_trip(), players <= std::ssize(seats_));
    const double whole = std::floor(input_delay_.ticks());
    const bool is_short = static_cast<double>(clock_.fraction()) < input_delay_.ticks() - whole;
    const std::uint64_t due = new_ticks + ticks_held_back_;
    ticks_held_back_ = std::min(due, static_cast<std::uint64_t>(whole) + (is_short ? 1 : 0));
    return due - ticks_held_back_;
}

void Timeline::predict(std::uint64_t new_ticks) {
    if (std::exchange(is_watching_, false)) {
        predictor_.roll_back(*confirmed()); // Its world is stale, or was never made.
    }

    // With no word from the server for a second, the world waits rather than guess further.
    const std::uint64_t window = std::clamp<std::uint64_t>(game_.tick_rate, 8, max_predicted_ticks);
    const std::uint64_t target = std::clamp(next_input_tick_ - std::min(next_input_tick_, ticks_held_back_),
                                            confirmed()->tick, std::max(confirmed()->tick, confirmed()->tick + window));
    for (const TimedEvent& event : news_.events) {
        ledger_.confirm(event);
    }
    if (std::exchange(news_.needs_rollback, false) || predictor_.world().tick < confirmed()->tick) {
        roll_back(target);
    }
    if ((new_ticks > 1 || !has_begun_) && target > 0) {
        predictor_.run_to(target - 1);
        show();
    }
    predictor_.run_to(target);
    if (new_ticks > 0 || !has_begun_) {
        show();
        measure_lag();
    }
}

void Timeline::advance(Time now, HeldControls& controls) {
    feed_->finish_reading(news_);
    for (const Message& reply : std::exchange(news_.replies, {})) {
        connection_.send(reply);
    }
    if (news_.failure) {
        connection_.end(news_.failure->message, true);
    }
    if (!epoch_) {
        return;
    }
    const std::uint64_t new_ticks = make_inputs(now, controls);
    if (new_ticks > 0 || now - last_sent_ >= keep_alive_interval) {
        send_inputs(now);
    }
    if (confirmed() == nullptr) {
        return;
    }

    commands_.forget_confirmed(confirmed()->tick);
    if (seats_.empty() && connection_.feed() == content::Feed::inputs) {
        watch(new_ticks);
    } else {
        predict(delay_ticks(now, new_ticks));
    }
    news_.events.clear();
    news_.ticks.clear();
    news_.has_new_world = false;
    if (shown_[0].players.empty()) {
        shown_[0] = shown_[1];
    }
    ledger_.settle(std::min(confirmed()->tick, predicted()->tick));
    has_begun_ = true;
}

View Timeline::view() const {
    if (!has_begun_ || !connection_.options().is_drawn) {
        return {};
    }
    const double past_the_tick = static_cast<double>(ticks_held_back_) - input_delay_.ticks();
    return {&shown_.front(), &shown_.back(), clock_.fraction() + static_cast<float>(past_the_tick)};
}

NetworkFigures Timeline::figures() const {
    const std::uint64_t tick = predicted()->tick;
    return {.round_trip = clock_.round_trip(),
            .input_lead = clock_.lead(),
            .predicted_ticks = has_begun_ ? static_cast<std::uint32_t>(tick - std::min(tick, confirmed()->tick)) : 0,
            .input_delay = static_cast<std::uint32_t>(std::lround(input_delay_.ticks())),
            .rollbacks = rollbacks_,
            .corrections = corrections_,
            .hash_checks = news_.hash_checks,
            .desyncs = news_.desyncs};
}

} // namespace tactus::net
