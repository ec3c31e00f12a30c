#pragma once

#include "server/host/archive.h"
#include "server/host/journal.h"
#include "server/host/switchboard.h"

namespace tactus::server {

/// How to open a room, with its files read.
struct RoomPlan {
    std::shared_ptr<const content::LoadedGame> game;
    RoomOptions options;
    std::optional<std::uint64_t> seed;
    std::optional<net::Key> password; ///< Stretched.
    bool is_on_demand = false;        ///< A client opens it, and it closes when the last one has gone.
};

/// A room as other threads see it.
struct RoomStatus {
    std::string name;
    const RoomPlan* plan = nullptr;
    std::string level;
    std::uint64_t tick = 0;
    std::uint32_t seats = 0;
    net::Time busy{}; ///< Spent on its turns.
    RoomFigures figures;
    std::vector<GuestInfo> guests;
    std::vector<GuestInfo> loading_guests;
};

/// What the rooms of a server share.
struct Facilities {
    Switchboard* switchboard = nullptr;
    Archive* archive = nullptr;       ///< Null if nothing is recorded.
    const Journal* journal = nullptr; ///< Likewise.
    std::function<Log(const std::string& room)> log_for;
};

/// A room of a server, with its line, its series of recordings and its entry in the journal. One thread at a time may
/// call it. Once closed, it opens afresh for the next client.
class HostedRoom {
public:
    /// `plan` and `facilities` must outlive it.
    HostedRoom(std::string name, const RoomPlan& plan, const Facilities& facilities);

    /// Call before open(), and for all rooms before any records. If it cannot be done, the log says why.
    void recover_from_crash();

    /// Whether it has anything to run or to check before its first client comes.
    bool must_open_at_once() const {
        return recovery_ || (!plan_.is_on_demand && (plan_.options.bots > 0 || !plan_.options.save.empty()));
    }

    /// A match that cannot be resumed is logged, and the room starts afresh, or if a client opened it, stays closed.
    Result<void> open();

    /// Otherwise that waits until the room is first used.
    Result<void> start_recording();

    /// The same, but a failure is only logged: the match goes on, and update() tries again.
    void record_on();

    /// The switchboard must be holding the client. False if it is refused.
    bool admit(Arrival arrival, net::Time now);

    /// Returns whether it ran a tick.
    bool update(net::Time now, std::uint32_t max_ticks);
    void count_busy(net::Time time) { busy_ += time; }

    /// Time::max() while it has nothing to do.
    net::Time next_due() const;

    void close(const std::string& reason);

    /// Logs a fault of the engine's, and gives up on the match, but not on the server.
    void abandon(const std::string& fault);

    Room* room() { return room_.get(); } ///< Null while it is closed.
    const RoomPlan& plan() const { return plan_; }
    RoomStatus status() const;

    /// Whether a save or a recording was ever cut short, or the room abandoned.
    bool has_failed() const { return has_failed_; }

    /// Changes whenever status() would differ in more than its counts.
    std::uint64_t version() const;

private:
    Result<void> open_from(const std::shared_ptr<const Recovery>& recovery);
    void write_journal();
    void forget_recording();
    void forget_room();

    std::string name_;
    const RoomPlan& plan_;
    const Facilities& facilities_;
    Log log_;
    std::shared_ptr<const Recovery> recovery_;
    std::unique_ptr<Room> room_;
    net::Transport* line_ = nullptr;
    std::filesystem::path recording_;
    std::optional<std::uint64_t> recording_since_; ///< A tick.
    std::uint64_t journal_version_ = 0;
    RoomFigures earlier_figures_; ///< Of the times that it was open before.
    net::Time busy_{};
    bool has_failed_ = false;
};

} // namespace tactus::server
