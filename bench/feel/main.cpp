// How an online game feels beside the same game offline. It counts ticks and bytes, so any build gives the same
// figures, but for the transports', which are measured in real time. Fails if a target is missed.
//
//     bench-feel [TRIALS [DELAY_MS LOSS_PERCENT]]
//     bench-feel transports [SECONDS]

#include "bench/feel/transports.h"
#include "bench/feel/trials.h"
#include "bench/support/games.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <string_view>

namespace tactus::bench {
namespace {

constexpr int target_delay_ms = 150;
constexpr int target_loss_percent = 5;

net::Impairment network_of(int delay_ms, int loss_percent) {
    return {.delay = std::chrono::milliseconds(delay_ms), .loss = loss_percent / 100.0, .seed = 1};
}

/// Prints a row for each encounter, and returns whether they met the targets.
bool report_feel(std::span<const Encounter> encounters, content::Feed feed, int delay_ms, int loss_percent,
                 int trials) {
    bool is_met = true;
    for (const Encounter& encounter : encounters) {
        const Feel feel = play_trials(encounter, feed, network_of(delay_ms, loss_percent), trials);
        const bool has_target = delay_ms == target_delay_ms && loss_percent == target_loss_percent;
        const bool misses =
            has_target && (feel.responses == 0 || feel.same_tick * 100 < feel.responses * 99 || feel.punished > 0);
        is_met = is_met && !misses;
        fmt::print("{:7}{:4} ms{:3}%  {:7}{:4}/{:<4}{:6.1f}{:5} ({:2}){:7.1f} ({:4.1f}){:6}/{:<4}{:6}/{:<4}{}\n",
                   feed == content::Feed::state ? "state" : "inputs", delay_ms, loss_percent, encounter.name,
                   feel.same_tick, feel.responses, static_cast<double>(feel.total_wait) / std::max(feel.responses, 1),
                   feel.longest_wait, feel.longest_offline_wait, feel.longest_jump, feel.longest_offline_jump,
                   feel.contradictions, feel.trials, feel.punished, feel.clean, misses ? "  MISSED" : "");
        std::fflush(stdout);
    }
    return is_met;
}

bool report_bytes(const char* folder, std::uint32_t players, const net::Impairment& network, std::uint64_t target) {
    constexpr int seconds = 20;
    const auto game = std::make_shared<const content::LoadedGame>(load_example(in_project(folder)));
    const std::uint64_t bytes = bytes_per_second(game, players, network, seconds);
    fmt::print("{}, {} players, {} ms: {} bytes a second to each client; the target is under {}{}\n", folder, players,
               network.delay / std::chrono::milliseconds(1), bytes, target, bytes < target ? "" : "  MISSED");
    return bytes < target;
}

bool report_transports(int seconds) {
    const auto game = std::make_shared<const content::LoadedGame>(load_example(in_project("bench/packed")));
    fmt::print("Ticks from a press until the server's word on it is back. A data channel's mean must be within one of "
               "UDP's.\n\nfeed    delay loss  transport      mean  95th percentile\n");
    bool is_met = true;
    for (const content::Feed feed : {content::Feed::state, content::Feed::inputs}) {
        for (const auto& [delay_ms, loss_percent] :
             {std::pair(40, 0), std::pair(target_delay_ms, target_loss_percent)}) {
            const TransportDelays delays =
                compare_transports(game, feed, network_of(delay_ms, loss_percent), std::chrono::seconds(seconds));
            for (const TransportDelay* row : {&delays.udp, &delays.data_channel, &delays.web_socket}) {
                const bool misses = row == &delays.data_channel && row->mean > delays.udp.mean + 1;
                is_met = is_met && !misses;
                fmt::print("{:7}{:4} ms{:3}%  {:13}{:5.1f}{:6}{}\n", feed == content::Feed::state ? "state" : "inputs",
                           delay_ms, loss_percent, row->name, row->mean, row->worst_twentieth,
                           misses ? "  MISSED" : "");
            }
            std::fflush(stdout);
        }
    }
    return is_met;
}

bool run(int trials, const std::vector<int>& delays_ms, const std::vector<int>& losses_percent) {
    const std::vector<Encounter> encounters = make_encounters(in_project(""));
    fmt::print("Waits are ticks from the drawn contact to the drawn response, and jumps are the avatar's pixels in one "
               "tick.\nOffline figures are in brackets.\n\n"
               "feed    delay loss  meeting same tick  wait   longest  longest jump  contradicted  clean but hit\n");
    bool is_met = true;
    for (const content::Feed feed : {content::Feed::state, content::Feed::inputs}) {
        for (const int delay_ms : delays_ms) {
            for (const int loss_percent : losses_percent) {
                is_met = report_feel(encounters, feed, delay_ms, loss_percent, trials) && is_met;
            }
        }
    }
    fmt::print("\n");
    is_met = report_bytes("bench/packed", 64, {}, 4800) && is_met;
    return report_bytes("games/platformer", 4, network_of(target_delay_ms, target_loss_percent), 6000) && is_met;
}

} // namespace
} // namespace tactus::bench

int main(int count, char** arguments) {
    const auto number = [&](int index) { return static_cast<int>(std::strtol(arguments[index], nullptr, 10)); };
    constexpr int usual_seconds = 10;
    if (count > 1 && std::string_view(arguments[1]) == "transports" && (count == 2 || (count == 3 && number(2) > 0))) {
        return tactus::bench::report_transports(count == 3 ? number(2) : usual_seconds) ? 0 : 1;
    }
    const int trials = count > 1 ? number(1) : 100;
    const bool has_network = count == 4 && number(2) >= 0 && number(3) >= 0 && number(3) <= 50;
    if (trials < 1 || (count > 2 && !has_network)) {
        std::fputs("usage: bench-feel [TRIALS [DELAY_MS LOSS_PERCENT]], or bench-feel transports [SECONDS]\n", stderr);
        return 2;
    }
    if (has_network) {
        return tactus::bench::run(trials, {number(2)}, {number(3)}) ? 0 : 1;
    }
    const bool is_met = tactus::bench::run(trials, {0, 40, 150, 300}, {0, tactus::bench::target_loss_percent});
    fmt::print("\n");
    return (count > 1 || tactus::bench::report_transports(usual_seconds)) && is_met ? 0 : 1;
}
