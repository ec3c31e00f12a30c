#pragma once

#include "client/source/carried_save.h"
#include "client/source/game_loader.h"
#include "client/source/hosting.h"
#include "client/source/own_room.h"
#include "client/source/recent_play.h"
#include "client/source/request.h"
#include "client/source/source.h"

namespace tactus::client {

/// Where local play keeps a game's save. Empty for a game that saves nothing, or a user with no home.
std::filesystem::path default_save_path(const content::LoadedGame& game);

/// A live match. Its room is on a server, or else in this process, where it may be open to others.
class MatchSource : public Source {
public:
    /// The error may have several lines: every problem in a game.
    static Result<std::unique_ptr<MatchSource>> open(const Request& request, const GameLoader& loader);
    /// The same, but if only its save keeps the match from opening, it opens with none, and the request says why.
    static Result<std::unique_ptr<MatchSource>> open_or_forgo_save(Request& request, const GameLoader& loader);

    // For a maker's tools. The room must be in this process.
    OwnRoom::Locked room() const { return room_->lock(); }
    /// Has the room go on as `next` says, and takes this machine's players back into it. No tick passes.
    Result<void> reload(const server::Reload& next);
    void edit(const sim::Input& input);
    bool is_recording() const { return !recording_.empty(); }
    /// If set, view() gives this in place of the session's.
    std::optional<WorldView> shown_instead;
    /// Tells the player, and standard error.
    void announce(const std::string& text);

    void advance(float seconds) override;
    Result<void> close() override;
    Status status() const override;
    std::shared_ptr<const content::LoadedGame> game() const override { return session_->game(); }
    std::optional<WorldView> view() const override;
    net::ViewEvents take_events() override;
    std::vector<Message> take_messages() override;

    /// Leaves, and from then on has the status of a session that failed for this reason.
    void give_up(const std::string& reason);

    net::ClientSession& session() { return *session_; }
    /// Null unless the room is on a server.
    const net::RoomFinder* finder() const { return finder_.get(); }
    /// Where it listens, if this is a host.
    std::optional<net::Address> hosted_at() const { return hosting_ ? std::optional(hosting_->bound()) : std::nullopt; }
    /// Null unless this is a host.
    Hosting* hosting() { return hosting_.get(); }
    /// Time stands still, unless the match is online.
    void set_paused(bool paused) { is_paused_ = paused; }

    /// That of the room's world, if the room is in this process.
    std::optional<std::uint64_t> seed() const { return room_ ? std::optional((*room_)->world().seed) : std::nullopt; }

    /// Why the save is not being written. Empty while it is, or if there is none.
    std::string save_failure() const;
    /// Brings the save up to date at once. A failure is then the save_failure().
    void write_save();

    std::shared_ptr<const RecentPlay> recent_play() const { return recent_; }
    bool can_save_clip() const { return recent_->has_begun() || !recent_->views.empty(); }
    /// Saves the last seconds as a replay, and gives its path or none. A message says where, or why not.
    std::filesystem::path save_clip(const std::filesystem::path& data_folder);

    std::size_t local_players() const { return local_players_; }
    /// If the room has too few seats, the count falls back, and a message says so.
    void set_local_players(std::size_t count);
    void set_name(std::string name);
    /// Whether team chat would reach a team.
    bool has_teams() const { return has_team_ || session_->seats().empty(); }

private:
    MatchSource(const Request& request, GameLoader loader);
    Result<void> open_room(const Request& request, const std::shared_ptr<const content::LoadedGame>& game);
    Result<void> dial(const Request& request, const std::shared_ptr<const content::LoadedGame>& game);
    std::vector<std::string> player_names() const;
    void announce_players();
    void announce_owner();
    void follow_seats();
    void update_room();
    void take_room_log();
    void note_confirmed(const sim::State& world, const std::vector<sim::Input>* inputs);

    GameLoader loader_;
    GamePtr last_game_; ///< The session's, to notice when a server has reloaded it.
    std::string name_;
    std::string reason_given_up_;
    std::size_t local_players_;
    bool is_online_;
    bool is_paused_ = false;
    bool is_closed_ = false;
    net::Time now_{};
    std::filesystem::path recording_; ///< Empty once it has been stopped.
    net::Time next_disk_check_{};
    std::unique_ptr<Hosting> hosting_;                    ///< It outlives the room.
    std::optional<std::vector<std::string>> known_names_; ///< Of people, by seat; none before play starts.
    bool has_team_ = false;
    std::vector<Message> messages_;
    std::shared_ptr<RecentPlay> recent_ = std::make_shared<RecentPlay>();
    std::vector<std::pair<server::LogLevel, std::string>> room_log_; ///< Under the room's lock.
    std::string known_owner_;
    CarriedSave carried_;
    std::shared_ptr<net::RoomFinder> finder_;
    bool has_printed_code_ = false;
    std::optional<OwnRoom> room_;
    std::unique_ptr<net::ClientSession> session_;
};

} // namespace tactus::client
