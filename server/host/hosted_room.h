#pragma once

#include "server/host/recording_folder.h"
#include "server/host/resume_journal.h"
#include "server/host/room_save_limit.h"
#include "server/host/shared_transport.h"

namespace tactus::server {

class WatchedGame;

/// How to open a room, with its files read.
struct RoomSpec {
    std::shared_ptr<const content::LoadedGame> game;
    RoomOptions options;
    std::optional<std::uint64_t> seed;
    std::optional<net::Key> password;     ///< Stretched.
    bool is_on_demand = false;            ///< A client opens it, and it closes when the last one has gone.
    bool is_public = false;               ///< It is listed, though a client has opened it.
    bool has_default_save = false;        ///< `options.save` is in the state folder, once that has been settled.
    const WatchedGame* watched = nullptr; ///< Under --watch. Its latest version takes the place of `game`.
};

/// Counts of what could not be stored.
struct StorageFigures {
    std::uint64_t save_failures = 0;
    std::uint64_t save_refusals = 0; ///< New players and new rooms that a limit on saves turned away.
    std::uint64_t recording_failures = 0;

    StorageFigures& operator+=(const StorageFigures& other);
};

/// A room as other threads see it.
struct RoomStatus {
    std::string name;
    const RoomSpec* spec = nullptr;
    std::string level;
    std::uint64_t tick = 0;
    std::uint32_t seats = 0;
    net::Time busy{}; ///< Spent on its turns.
    RoomFigures figures;
    StorageFigures storage;
    std::string save_failure;      ///< Why its save is not being written now, if it is not.
    std::string recording_failure; ///< Likewise.
    std::vector<GuestInfo> guests;
    std::vector<GuestInfo> loading_guests;
    Door door;
};

/// What the rooms of a server share.
struct RoomContext {
    SharedTransport* port = nullptr;
    RecordingFolder* recordings = nullptr;  ///< Null if nothing is recorded.
    const ResumeJournal* journal = nullptr; ///< Likewise.
    RoomSaveLimit* room_saves = nullptr;    ///< For rooms that clients open. Null if they keep none.
    std::function<Log(const std::string& room)> log_for;
};

/// A room of a server, with its endpoint, its series of recordings and its entry in the journal. One thread at a time
/// may call it. Once closed, it opens afresh for the next client.
class HostedRoom {
public:
    /// `spec` and `context` must outlive it.
    HostedRoom(std::string name, const RoomSpec& spec, const RoomContext& context);

    /// Opens it where the journal says that a crash left it, or logs why not. It writes nothing, so call it for all
    /// rooms before any records.
    bool resume();

    /// Whether it has anything to run or to check before its first client comes.
    bool must_open_at_once() const {
        return !spec_.is_on_demand && (spec_.options.bots > 0 || !spec_.options.save.empty());
    }

    /// Opens it afresh.
    Result<void> open();

    /// Otherwise that waits until the room is first used. A disk that is short of space is only logged.
    Result<void> start_recording();

    /// The same, but any failure is only logged: the match goes on, and update() tries again.
    void record_on();

    /// Erases the journal's entry for a match that was not resumed, unless a new recording has taken its place.
    void forget_crashed_match();

    /// The shared transport must be holding the client. False if it is refused.
    bool admit(JoinRequest request, net::Time now);

    /// Returns whether it ran a tick.
    bool update(net::Time now, std::uint32_t max_ticks);
    void count_busy(net::Time time) { busy_ += time; }

    /// Time::max() while it has nothing to do.
    net::Time next_due() const;

    void close(const std::string& reason);

    /// Logs a fault of the engine's, and gives up on the match, but not on the server.
    void abandon(const std::string& fault);

    Room* room() { return room_.get(); } ///< Null while it is closed.
    const RoomSpec& spec() const { return spec_; }
    RoomStatus status() const;

    /// The first time that a save or a recording was cut short, or the room abandoned.
    const Result<void>& outcome() const { return outcome_; }

    /// Changes whenever status() would differ in more than its counts.
    std::uint64_t version() const;

private:
    Result<void> open_from(const std::shared_ptr<const Recovery>& recovery);
    Result<void> try_resume();
    Result<void> open_for_a_client();
    void take_up_changed_game();
    void keep_recording();
    bool has_disk_space(std::uint64_t coming_bytes);
    void note_failure(const std::string& words);
    void note_recording_failure(const std::string& words);
    void write_journal();
    void forget_recording();
    void forget_room();

    std::string name_;
    const RoomSpec& spec_;
    const RoomContext& context_;
    Log log_;
    std::filesystem::path save_;
    std::shared_ptr<const content::LoadedGame> tried_game_; ///< The last that the room was opened or reloaded with.
    std::unique_ptr<Room> room_;
    net::Transport* endpoint_ = nullptr;
    std::filesystem::path recording_;
    std::optional<std::uint64_t> recording_since_; ///< A tick.
    std::uint64_t disk_checked_at_ = 0;            ///< Likewise.
    std::uint64_t journal_version_ = 0;
    RoomFigures earlier_figures_; ///< Of the times that it was open before.
    net::Time busy_{};
    StorageFigures earlier_storage_; ///< Less the open room's save.
    std::string open_failure_;       ///< Of its save, while that keeps it closed.
    std::string recording_failure_;
    std::string journal_failure_;
    Result<void> outcome_;
};

} // namespace tactus::server
