#include "server/room/handshakes.h"

#include "net/protocol/identity.h"
#include "net/transport/prefix.h"

namespace tactus::server {
namespace {

namespace message = net::message;

constexpr net::Time handshake_limit = std::chrono::seconds(10);
constexpr std::int64_t attempts_per_second = 2; // From one address. It also slows the guessing of a password.

} // namespace

std::optional<std::string> JoinRequest::password_refusal(const std::optional<net::Key>& password) const {
    if (!password || net::same_secret(join.password_proof, net::password_proof(*password, *link.keys()))) {
        return std::nullopt;
    }
    return join.password_proof == net::Key{} ? "The server needs a password." : "The password is wrong.";
}

void Handshakes::open(net::PeerId peer) {
    Pending pending{.link = {transport_, peer}, .host = transport_.host_of(peer), .opened_at = now_};
    options_.log(LogLevel::debug, "connection from " + pending.host);

    const std::int64_t most = options_.max_per_address;
    const auto is_from_host = [&](const auto& entry) { return net::share_a_prefix(entry.second.host, pending.host); };
    if (shut_with_) {
        pending.link.send(*shut_with_);
        pending.link.close();
    } else if (most != 0 && std::ranges::count_if(pending_, is_from_host) >= 2 * most) {
        refuse(pending.link, pending.host, too_many_from_address);
    } else if (most != 0 && !attempts_.try_emplace(net::prefix_text(pending.host), attempts_per_second, 4 * most)
                                 .first->second.allows(now_)) {
        refuse(pending.link, pending.host, "Your address has connected too often. Try again in a moment.");
    } else {
        pending_.emplace(peer, std::move(pending));
    }
}

std::optional<JoinRequest> Handshakes::read(const net::Transport::Event& event, net::Time now) {
    now_ = now;
    if (event.kind == net::Transport::Event::Kind::connected) {
        open(event.peer);
        return std::nullopt;
    }
    if (event.channel == net::Channel::unreliable) {
        ++packets_rejected_;
        return std::nullopt;
    }
    auto entry = pending_.extract(event.peer);
    if (!entry || event.kind == net::Transport::Event::Kind::disconnected) {
        return std::nullopt;
    }
    auto& [link, host, opened_at] = entry.mapped();
    std::optional<net::Message> message =
        event.bytes.size() <= max_client_message_bytes ? link.read_message(event.bytes) : std::nullopt;
    if (!message) {
        ++packets_rejected_;
        refuse(link, host, unreadable_message);
    } else if (const auto* hello = std::get_if<message::Hello>(&*message); hello != nullptr && !link.keys()) {
        if (const std::optional<std::string> reason = greet(link, *hello)) {
            refuse(link, host, *reason);
        } else {
            pending_.insert(std::move(entry));
        }
    } else if (auto* join = std::get_if<message::Join>(&*message); join != nullptr && link.keys()) {
        if (const std::optional<net::Owner> owner = net::owner_of(*join, *link.keys(), options_.host_player)) {
            return JoinRequest{link, std::move(*join), {host, *owner}};
        }
        refuse(link, host, "This client could not prove that its player's key is its own.");
    } else {
        link.close();
    }
    return std::nullopt;
}

/// Answers with a Challenge, or gives the reason for not doing so.
std::optional<std::string> Handshakes::greet(net::Link& link, const message::Hello& hello) const {
    if (hello.version != net::protocol_version) {
        return "The server speaks version " + std::to_string(net::protocol_version) +
               " of the protocol, and this client version " + std::to_string(hello.version) + ". The " +
               (hello.version < net::protocol_version ? "client" : "server") + " needs an update.";
    }
    if (const std::optional<std::string> feature = net::unknown_feature(hello.features)) {
        return "This client needs the feature '" + *feature + "', which the server lacks.";
    }
    const net::KeyPair own = net::make_key_pair();
    const std::optional<net::SessionKeys> keys = net::server_keys(options_.key, own, hello.key);
    if (!keys) {
        return "This client's key is not a sound one.";
    }
    link.send(message::Challenge{options_.key.public_key, own.public_key, options_.needs_password});
    link.secure(*keys);
    return std::nullopt;
}

void Handshakes::expire(net::Time now) {
    now_ = now;
    for (auto next = pending_.begin(); next != pending_.end();) {
        if (Pending& pending = next->second; now - pending.opened_at > handshake_limit) {
            refuse(pending.link, pending.host, "The handshake took too long.");
            next = pending_.erase(next);
        } else {
            ++next;
        }
    }
    std::erase_if(attempts_, [now](const auto& entry) { return entry.second.is_rested(now); });
}

void Handshakes::refuse(net::Link& link, const std::string& host, const std::string& reason, net::Remedy remedy) {
    ++refusals_;
    if (refusal_logs_.allows(now_)) {
        options_.log(LogLevel::warning, "refused " + host + ": " + reason);
    }
    link.send(message::Farewell{.reason = reason, .remedy = remedy});
    link.close();
}

void Handshakes::shut(const message::Farewell& farewell) {
    shut_with_ = farewell;
    for (auto& [peer, pending] : std::exchange(pending_, {})) {
        pending.link.send(farewell);
        pending.link.close();
    }
}

} // namespace tactus::server
