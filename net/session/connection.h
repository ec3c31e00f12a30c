#pragma once

#include "net/protocol/transfer.h"
#include "net/session/client_registry.h"
#include "net/session/client_session.h"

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
    using Incoming = std::variant<Message, Packet>;

    Connection(std::unique_ptr<Transport> transport, SessionOptions options);

    /// The next thing from the room. The handshake and the download never come out.
    std::optional<Incoming> receive(Time now);

    /// Call after receiving: gives up on a silent server, and sends what is queued.
    void flush(Time now);

    /// These two do nothing unless it is open.
    void send(const Message& message);
    void send_packet(ByteSpan bytes);

    void set_players(std::vector<std::string> names);
    void end(std::string reason, bool is_failure);

    Stage stage() const { return stage_; }
    const SessionOptions& options() const { return options_; }
    const std::shared_ptr<const content::LoadedGame>& game() const { return game_; } ///< Null until first open.
    content::Feed feed() const { return feed_; }
    Progress progress() const { return progress_; }
    const std::string& end_reason() const { return end_reason_; }
    bool has_failed() const { return has_failed_; }
    Time round_trip() const { return round_trip_; } ///< The best of the handshake.
    std::uint64_t resumes() const { return resumes_; }
    float loss() const { return link_ ? link_->loss() : 0; }
    Traffic traffic() const { return transport_->traffic(); }
    std::vector<std::string> take_warnings() { return std::exchange(warnings_, {}); }

private:
    void dial();
    void ask(const Message& message, Stage next);
    void lose_link();
    std::optional<Incoming> read(const Transport::Event& event);
    void read_challenge(const message::Challenge& challenge);
    void read_welcome(const message::Welcome& welcome);
    void read_chunk(const message::Chunk& chunk);
    void open_pack(ByteSpan pack);
    void open(std::shared_ptr<const content::LoadedGame> game);

    std::unique_ptr<Transport> transport_;
    SessionOptions options_;
    std::optional<Link> link_;
    Stage stage_ = Stage::dialling;
    KeyPair own_key_;
    Key server_key_{};
    message::Welcome welcome_;
    std::vector<std::string> names_sent_;
    std::optional<RegisteredClient> registered_; ///< From its first Join until it ends.
    Download download_;
    Progress progress_;
    std::shared_ptr<const content::LoadedGame> game_;
    content::Feed feed_ = content::Feed::state;

    Time now_{};
    Time last_heard_{};
    Time last_asked_{};
    Time round_trip_{};
    std::optional<Time> lost_at_; ///< While it resumes.
    std::uint64_t resumes_ = 0;
    std::string end_reason_;
    bool has_failed_ = false;
    std::vector<std::string> warnings_;
};

} // namespace tactus::net
