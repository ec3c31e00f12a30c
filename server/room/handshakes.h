#pragma once

#include "net/protocol/link.h"
#include "server/room/credentials.h"
#include "server/room/log.h"
#include "server/room/rate_limit.h"

#include <map>

namespace tactus::server {

inline constexpr std::size_t max_client_message_bytes = 4096;
inline constexpr const char* too_many_from_address = "The server takes no more connections from your address.";
inline constexpr const char* unreadable_message = "The server could not read what this client sent.";
inline constexpr const char* place_is_gone = "The connection was lost, and the server no longer has your place.";

/// A client that has an encrypted link, and asks to join.
struct JoinRequest {
    net::Link link;
    net::message::Join join;
    Credentials credentials;
    /// If not empty, it may only take back the place of a client that has ended, and is otherwise told this.
    std::string refusal_if_new;

    bool is_resuming() const { return join.resume_token != net::Key{}; }

    /// Why it fails a stretched password, in words for the player.
    std::optional<std::string> password_refusal(const std::optional<net::Key>& password) const;
};

/// Takes one transport's new connections through the version check and the key exchange, as far as their Join.
class Handshakes {
public:
    struct Options {
        net::KeyPair key;
        bool needs_password = false;
        std::uint32_t max_per_address = 0; ///< 0 is no limit.
        Log log;
        net::Key host_player{}; ///< As RoomOptions has it.
    };

    Handshakes(net::Transport& transport, Options options) : transport_(transport), options_(std::move(options)) {}

    /// Events of peers that it has finished with are ignored.
    std::optional<JoinRequest> read(const net::Transport::Event& event, net::Time now);

    /// Ends those that have stalled.
    void expire(net::Time now);

    /// Tells a client why, closes its link, and logs it.
    void refuse(net::Link& link, const std::string& host, const std::string& reason,
                net::Remedy remedy = net::Remedy::none);

    /// Everyone who is shaking hands, or connects later, is told this.
    void shut(const net::message::Farewell& farewell);

    std::uint64_t refusals() const { return refusals_; }
    std::uint64_t packets_rejected() const { return packets_rejected_; }

private:
    struct Pending {
        net::Link link;
        std::string host;
        net::Time opened_at{};
    };

    void open(net::PeerId peer);
    std::optional<std::string> greet(net::Link& link, const net::message::Hello& hello) const;

    net::Transport& transport_;
    Options options_;
    std::map<net::PeerId, Pending> pending_;
    std::map<std::string, RateLimit> attempts_; ///< By host, while it has any debt.
    std::optional<net::message::Farewell> shut_with_;
    RateLimit refusal_logs_{2, 50};
    net::Time now_{};
    std::uint64_t refusals_ = 0;
    std::uint64_t packets_rejected_ = 0;
};

} // namespace tactus::server
