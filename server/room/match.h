#pragma once

#include "content/save/save_keeper.h"
#include "net/inputs/input_log.h"
#include "net/protocol/identity.h"
#include "record/writer.h"
#include "server/room/brought_cells.h"
#include "server/room/rate_limit.h"
#include "server/room/room.h"
#include "sim/bot.h"

#include <map>

namespace tactus::server {

/// The world, who sits where, the save and the recording. It knows nothing of connections.
class Match {
public:
    /// `game` and `options` must outlive it.
    Match(const content::LoadedGame& game, const RoomOptions& options);

    /// Call first. Sets the game's options, opens the save and the recording, and seats the room's own bots.
    Result<void> start();

    /// Keeps a seat, which stays out of the game until enter(). A bot that makes room for people plays on until then.
    /// The player has the first of the owner's identities that is not in use.
    std::optional<std::uint16_t> reserve_seat(net::Owner owner);

    /// Joins the game, or takes a new name in it.
    void enter(std::uint16_t seat, const std::string& name);

    /// A bot stands in, if the game asks for that.
    void vacate(std::uint16_t seat);

    /// Call before each step. Adds the bots that the game asks for, and sends them away once nobody is there.
    void balance_bots(bool has_audience);

    // Each takes effect on the next tick.
    void hold(std::uint16_t seat, const sim::Controls& controls);
    void set_lag(std::uint16_t seat, std::uint32_t ticks);
    bool command(sim::Input input); ///< False if the game does not accept it.
    void change_level(std::uint16_t level);
    Result<void> set_option(std::string_view setting);
    Result<void> load(const std::filesystem::path& save);
    void restart() { brought_.restarts = true; }
    /// Gives the seat's player these values, whatever identity they are listed under.
    void bring(std::uint16_t seat, std::span<const sim::SavedCell> cells);
    /// From now on the world is a guest's, and the save ignores it. With `cells`, the match starts again from those.
    void bring_world(std::optional<std::vector<sim::SavedCell>> cells);
    /// Whose player scripts take for the room's owner.
    void set_owner(std::optional<std::uint16_t> seat) { owner_seat_ = seat; }
    /// In place of the room's own bots and the game's `fill_with_bots`. These make room for people.
    void set_bots(std::uint32_t count);

    std::optional<std::uint32_t> wanted_bots() const { return wanted_bots_; }
    std::uint32_t bots() const; ///< That are asked for, or else here. Those who stand in for leavers do not count.
    bool has_own_world() const { return save_ && save_->has_world(); }
    /// Whether the world lacks saved values that the next tick will give it.
    bool awaits_values() const;
    void edit(sim::Input input); ///< The save is closed first.

    /// `input_log` may be null.
    void step(net::InputLog* input_log, net::Time now);

    /// Whether a tick would have nobody to run for, and nothing to apply or save.
    bool is_idle() const {
        return players_ == 0 && inputs_.empty() && brought_.empty() && ticks_to_linger_ == 0 &&
               !(save_ && save_->is_writing());
    }

    /// Nothing without a save file.
    std::optional<content::SaveHealth> save_health() const { return save_ ? save_->health() : std::nullopt; }
    Result<void> write_save() { return save_ ? save_->close(world_) : Result<void>(); }

    /// Records from now on in a new file, and finishes the last.
    Result<void> record_to(const std::filesystem::path& path);
    std::uint64_t recording_bytes() const { return recording_ ? recording_->bytes_written() : 0; }
    void flush_recording();
    void stop_recording(); ///< Finishes the file, and the match plays on.
    /// What stopped the last recording, or empty.
    const std::string& recording_failure() const { return recording_failure_; }

    /// Drops the save and the recording as they are.
    void abandon();

    /// Waits until the save and the recording are on disk.
    Result<void> finish();

    const sim::World& world() const { return world_; }
    const std::string& name_of(std::uint16_t seat) const { return seats_[seat].name; }
    /// Apart from the one in `seat`, and a bot that stands in for whom that is kept for.
    bool has_other_player_called(const std::string& name, std::optional<std::uint16_t> seat) const;
    std::uint64_t identity_of(std::uint16_t seat) const { return seats_[seat].identity; }
    std::size_t seat_count() const { return seats_.size(); }
    std::uint32_t free_seats() const;
    std::uint32_t players() const { return players_; }
    std::uint32_t players_peak() const { return players_peak_; }
    std::uint64_t script_faults() const { return script_faults_; }

    net::message::Roster roster() const;
    net::message::Roster take_roster_changes();

private:
    struct Seat {
        /// Whom it is kept for. A bot in a seat that is kept for nobody makes room for people.
        std::optional<std::uint64_t> kept_for;
        std::uint64_t identity = 0; ///< Of who is in the game.
        std::string name;           ///< Empty while nobody is.
        std::optional<sim::Bot> bot;
        bool is_room_bot = false;
        bool has_changed = false;
    };

    std::uint64_t free_identity(net::Owner owner) const;
    void join(std::uint16_t seat, std::uint64_t identity, const std::string& name);
    void rename(std::uint16_t seat, const std::string& name);
    void leave(std::uint16_t seat);
    void end_stand_in(std::uint16_t seat);
    void seat_bot(std::uint16_t seat);
    void start_bot(std::uint16_t seat);
    void run_bots(net::Time now);
    void keep_wanted_bots();
    /// How many of the first seats are kept for the bots that the room was opened with.
    std::uint32_t own_bots() const { return wanted_bots_ ? 0 : options_.bots; }
    void announce_owner();
    void keep_save();
    void log_warnings(const std::vector<std::string>& warnings) const;
    Result<void> recover_seats(const Recovery& recovery);
    void log_report(const sim::Report& report, net::Time now);
    void check_recording(const Result<void>& outcome);

    const content::LoadedGame& game_;
    const RoomOptions& options_;
    sim::World world_;
    std::vector<Seat> seats_;
    std::vector<std::uint16_t> bot_types_; ///< Of the room's own bots, by seat.
    std::vector<sim::Input> inputs_;
    std::vector<sim::Input> commands_; ///< They follow all of the tick's controls, as clients predict them.
    BroughtCells brought_;
    std::optional<std::uint16_t> owner_seat_;
    std::optional<std::uint32_t> wanted_bots_;
    std::uint32_t players_ = 0;
    std::uint32_t players_peak_ = 0;

    std::unique_ptr<content::SaveKeeper> save_;
    std::uint32_t ticks_to_linger_ = 0; ///< So that an empty room loads its save, and saves what an order changed.

    std::optional<record::Writer> recording_;
    Result<void> recording_outcome_; ///< The last failure of any of its recordings.
    std::string recording_failure_;

    std::uint64_t script_faults_ = 0;
    std::map<std::pair<std::string, std::uint32_t>, std::uint64_t> fault_counts_; ///< By file and line.
    RateLimit script_logs_{100, 1000};
    std::uint64_t logs_dropped_ = 0;
    net::Time next_count_of_dropped_logs_{};
};

} // namespace tactus::server
