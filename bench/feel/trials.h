#pragma once

#include "bench/feel/encounters.h"
#include "net/transport/impaired.h"

namespace tactus::bench {

/// What a player saw in some trials of an encounter. Each is compared with the same controls played offline.
struct Feel {
    int trials = 0;
    int responses = 0;            ///< Trials with a response, drawn or offline.
    int same_tick = 0;            ///< Of those: it was drawn on the offline tick, and as long after the contact.
    std::uint64_t total_wait = 0; ///< Ticks from the drawn contact to the drawn response.
    std::uint64_t longest_wait = 0;
    std::uint64_t longest_offline_wait = 0;
    double longest_jump = 0; ///< Pixels that the avatar is drawn to move in a tick, or past where a door leads.
    double longest_offline_jump = 0;
    int clean = 0;          ///< Trials with no drawn contact.
    int punished = 0;       ///< Of those: the server made it respond all the same.
    int contradictions = 0; ///< Those, and trials in which only the server or only the picture had a response.
};

/// Plays one match in memory, seeded by `network`.
Feel play_trials(const Encounter& encounter, content::Feed feed, const net::Impairment& network, int trials);

/// What the state feed sends one client that the game's bot plays, among `players` in all.
std::uint64_t bytes_per_second(const std::shared_ptr<const content::LoadedGame>& game, std::uint32_t players,
                               const net::Impairment& network, int seconds);

} // namespace tactus::bench
