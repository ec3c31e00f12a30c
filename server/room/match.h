#pragma once

#include "net/inputs/input_log.h"
#include "record/writer.h"
#include "server/room/rate_limit.h"
#include "server/room/room.h"
#include "sim/bot.h"

#include <map>

namespace tactus::server {

/// The world, who sits where, and the recording. It knows nothing of connections.
class Match {
public:
    /// `game` and `options` must outlive it. It seats the room's own bots.
    Match(const content::LoadedGame& game, const RoomOptions& options);

    Result<void> start_recording();

    /// Keeps a seat, which stays out of the game until enter().
    std::optional<std::uint16_t> reserve_seat();

    /// Joins the game, or takes a new name in it.
    void enter(std::uint16_t seat, const std::string& name);
    void vacate(std::uint16_t seat);

    /// What the seat's player holds on the next tick.
    void hold(std::uint16_t seat, const sim::Controls& controls);
    void change_level(std::uint16_t level);

    /// `input_log` may be null.
    void step(net::InputLog* input_log, net::Time now);

    /// Whether a tick would have nobody to run for, and nothing to apply.
    bool is_idle() const { return players_ == 0 && inputs_.empty(); }

    void flush_recording();
    Result<void> finish_recording();

    const sim::World& world() const { return world_; }
    const std::string& name_of(std::uint16_t seat) const { return seats_[seat].name; }
    std::size_t seat_count() const { return seats_.size(); }
    std::uint32_t free_seats() const;
    std::uint32_t players() const { return players_; }
    std::uint32_t players_peak() const { return players_peak_; }
    std::uint64_t script_faults() const { return script_faults_; }

    net::message::Roster roster() const;
    net::message::Roster take_roster_changes();

private:
    struct Seat {
        bool is_taken = false;
        bool has_changed = false;
        std::string name; ///< Empty until it is in the game.
        std::optional<sim::Bot> bot;
    };

    void log_report(const sim::Report& report, net::Time now);
    void check_recording(const Result<void>& outcome);

    const content::LoadedGame& game_;
    const RoomOptions& options_;
    sim::World world_;
    std::vector<Seat> seats_;
    std::vector<sim::Input> inputs_;
    std::uint64_t last_identity_ = 0;
    std::uint32_t players_ = 0;
    std::uint32_t players_peak_ = 0;

    std::optional<record::Writer> recording_;
    Result<void> recording_outcome_;

    std::uint64_t script_faults_ = 0;
    std::map<std::pair<std::string, std::uint32_t>, std::uint64_t> fault_counts_; ///< By file and line.
    RateLimit script_logs_{100, 1000};
    std::uint64_t logs_dropped_ = 0;
};

} // namespace tactus::server
