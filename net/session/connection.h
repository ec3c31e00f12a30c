#pragma once

#include "net/protocol/carried_parts.h"
#include "net/session/client_registry.h"
#include "net/session/client_session.h"
#include "net/session/pack_download.h"

namespace tactus::net {

/// Gets a client into a room with its game, and back in when the link drops.
class Connection {
public:
    enum class Stage : std::uint8_t {
        dialling,
        greeting, ///< Hello has gone.
        joining,  ///< Join has gone.
        downloading,
        open, ///< Ready has gone.
        ended,
    };
    using Incoming = std::variant<Message, Packet, Bytes>; ///< The last is a snapshot.

    Connection(std::unique_ptr<Transport> transport, SessionOptions options);

    /// The next thing from the room. The handshake and the download never come out.
    std::optional<Incoming> receive(Time now);

    /// Call after receiving: gives up on a silent server, and sends what is queued.
    void flush(Time now);

    /// These two do nothing unless it is open.
    void send(const Message& message);
    void send_packet(ByteSpan bytes);

    void set_players(std::vector<std::string> names);
    void rejoin(std::shared_ptr<const content::LoadedGame> game);
    void end(std::string reason, bool is_failure);

    Stage stage() const { return stage_; }
    const SessionOptions& options() const { return options_; }
    const std::shared_ptr<const content::LoadedGame>& game() const { return game_; } ///< Null until first open.
    content::Feed feed() const { return feed_; }
    Progress progress() const { return progress_; }
    const std::string& end_reason() const { return end_reason_; }
    bool has_failed() const { return has_failed_; }
    Remedy remedy() const { return remedy_; }
    Time round_trip() const { return round_trip_; } ///< The best of the handshake.
    std::uint64_t resumes() const { return resumes_; }
    std::uint32_t tries() const { return tries_; }
    Time silence() const { return now_ - last_heard_; }
    float loss(unsigned packets) const { return link_ ? link_->loss(packets) : 0; }
    Traffic traffic() const { return transport_ ? transport_->traffic() : Traffic{}; }
    std::vector<std::string> take_warnings() { return std::exchange(warnings_, {}); }

private:
    bool find_server();
    void leave_server();
    void dial();
    void ask(const Message& message, Stage next);
    void lose_link();
    std::optional<Incoming> read(const Transport::Event& event);
    void read_challenge(const message::Challenge& challenge);
    void read_directions(const message::Directions& directions);
    void remember_key();
    void read_welcome(const message::Welcome& welcome);
    void read_pack_block(ByteSpan block);
    void read_snapshot_block(ByteSpan block);
    std::optional<Bytes> take_snapshot();
    bool was_welcomed() const { return welcome_.resume_token != Key{}; }
    void open_pack(ByteSpan pack);
    void open(std::shared_ptr<const content::LoadedGame> game);

    std::unique_ptr<Transport> transport_;
    SessionOptions options_;
    std::optional<Link> link_;
    Stage stage_ = Stage::dialling;
    bool is_finding_ = options_.finder != nullptr; ///< It waits for its finder to choose a server.
    KeyPair own_key_;
    Key server_key_{};
    message::Welcome welcome_;
    std::vector<std::string> names_sent_;
    std::optional<RegisteredClient> registered_; ///< From its first Join until it ends.
    std::optional<PackDownload> pack_;
    std::optional<Download> snapshot_;
    CarriedParts carried_; ///< On this link.
    bool is_world_wanted_ = false;
    std::uint32_t snapshots_announced_ = 0; ///< On this link.
    std::uint32_t snapshots_taken_ = 0;
    Progress progress_;
    std::shared_ptr<const content::LoadedGame> game_;
    Key game_pack_{}; ///< The digest of the pack that was offered when `game_` was opened, if one was.
    content::Feed feed_ = content::Feed::state;

    Time now_{};
    Time last_heard_{};
    Time last_asked_{};
    Time round_trip_{};
    std::optional<Time> lost_at_; ///< While it resumes.
    std::uint32_t tries_ = 0;     ///< Likewise.
    std::uint64_t resumes_ = 0;
    std::string end_reason_;
    bool has_failed_ = false;
    Remedy remedy_ = Remedy::none;
    std::vector<std::string> warnings_;
};

} // namespace tactus::net
