#include "net/prediction/input_clock.h"

#include <cmath>

namespace tactus::net {
namespace {

constexpr std::size_t window_reports = 128;
constexpr std::size_t reports_per_outlier = 40; // So a blackout or a dropped frame does not set the lead.
constexpr std::size_t settling_reports = 4;
constexpr double most_speed_up = 0.08;
constexpr double most_slow_down = 0.04;
constexpr double jump_seconds = 0.25;
constexpr double first_guess_ticks = 1;

} // namespace

void InputClock::start(std::uint64_t server_tick, Time now, Time round_trip, double margin) {
    start_tick_ = server_tick;
    start_time_ = now;
    now_ = now;
    margin_ = margin;
    round_trip_ = round_trip;
    shift_ = to_seconds(round_trip) * tick_rate_ + margin + first_guess_ticks;
    target_shift_ = shift_;
    sent_.fill({});
    needed_shifts_.clear();
}

double InputClock::position() const {
    return to_seconds(now_ - start_time_) * tick_rate_ + shift_;
}

void InputClock::advance(Time now) {
    const double ticks = to_seconds(std::max(now, now_) - now_) * tick_rate_;
    now_ = std::max(now, now_);
    const double behind = target_shift_ - shift_;
    const bool jumps = behind > (needed_shifts_.size() <= settling_reports ? 2 : jump_seconds * tick_rate_);
    shift_ += jumps ? behind : std::clamp(behind, -most_slow_down * ticks, most_speed_up * ticks);
}

std::uint64_t InputClock::due_tick() const {
    return start_tick_ + static_cast<std::uint64_t>(position()) + 1;
}

float InputClock::fraction() const {
    return static_cast<float>(position() - std::floor(position()));
}

void InputClock::note_sent(std::uint64_t tick, Time now) {
    sent_[tick % sent_.size()] = {tick, now, shift_};
}

void InputClock::note_timing(const InputTiming& timing, std::uint64_t server_tick, Time now) {
    const Sent& sent = sent_[timing.tick % sent_.size()];
    if (sent.tick != timing.tick) {
        return;
    }
    lead_ = timing.lead;
    const auto ticks_at_server = static_cast<double>(static_cast<std::int64_t>(server_tick - timing.tick) + lead_ - 1);
    const Time round_trip = std::max(now - sent.time - from_seconds(ticks_at_server / tick_rate_), Time{});
    round_trip_ += (round_trip - round_trip_) / 16;

    needed_shifts_.push_back(sent.shift - timing.lead);
    if (needed_shifts_.size() > window_reports) {
        needed_shifts_.pop_front();
    }
    std::vector<double> shifts(needed_shifts_.begin(), needed_shifts_.end());
    const std::size_t outliers = (shifts.size() + reports_per_outlier - settling_reports - 1) / reports_per_outlier;
    const auto chosen = shifts.begin() + static_cast<std::ptrdiff_t>(outliers);
    std::ranges::nth_element(shifts, chosen, std::greater{});
    target_shift_ = *chosen + margin_;
}

} // namespace tactus::net
