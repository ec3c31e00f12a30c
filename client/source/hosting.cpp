#include "client/source/hosting.h"

#include "client/source/log.h"
#include "net/protocol/messages.h"
#include "net/protocol/status.h"
#include "net/transport/lan.h"

namespace tactus::client {
namespace {

std::string typed_address(const std::optional<os::IpAddress>& host, std::uint16_t port) {
    return host ? net::to_string(net::Address{os::to_string(*host), port}) : "";
}

Source::Message notice_of(RouterPort::State state, const std::string& address, std::uint16_t port) {
    const std::string forward = " Forward UDP port " + std::to_string(port) + " in its settings.";
    switch (state) {
    case RouterPort::State::asking:
        return {.text = "Asking the router...", .key = "router_asking"};
    case RouterPort::State::open:
        return {.text = "The router has opened " + address, .key = "router_open", .argument = address};
    case RouterPort::State::no_router:
        return {"No router answered." + forward, true, "router_missing", std::to_string(port)};
    case RouterPort::State::refused:
        return {"The router refused." + forward, true, "router_refused", std::to_string(port)};
    case RouterPort::State::shared_address:
        break;
    }
    return {"The router has no public address (carrier-grade NAT, or a second router). Use IPv6, or let a friend host.",
            true, "router_shared"};
}

} // namespace

Result<std::unique_ptr<net::Transport>> Hosting::listen(const Request& request) {
    name_ = request.name;
    needs_password_ = !request.password.empty();
    Result<net::UdpListener> udp = net::listen_udp(
        request.address, {.answer_status = [this](net::ByteSpan query) { return answer_status(query); }});
    if (!udp) {
        return udp.error();
    }
    bound_ = udp->address;
    const os::IpAddress host = os::parse_ip_address(bound_.host).value();
    const net::ReachableAddresses reachable = net::reachable_addresses(host, os::interface_addresses());
    addresses_ = {typed_address(reachable.nearby, bound_.port), typed_address(reachable.v4, bound_.port),
                  typed_address(reachable.v6, bound_.port)};
    needs_router_ = (host.is_any() || host.is_v4()) && !host.is_loopback() && !reachable.v4;
    is_router_wanted_ = request.asks_router;
    return std::move(udp->transport);
}

net::Bytes Hosting::answer_status(net::ByteSpan query) {
    if (!status_replies_.allows(net::steady_now())) {
        return {};
    }
    const sim::Game& game = room_->game()->logic;
    const std::uint32_t players = room_->figures().players;
    net::ServerStatus status{
        .name = name_, .protocol = net::protocol_version, .game = game.name, .players = players, .room_count = 1};
    status.rooms.push_back(
        {"", game.name, game.levels[room_->world().home].name, players, game.max_players, needs_password_});
    return net::encode_status(status, query);
}

void Hosting::ask_router() {
    if (can_ask_router()) {
        router_ =
            std::make_shared<RouterPort>(os::SocketAddress{os::parse_ip_address(bound_.host).value(), bound_.port});
        router_notice_ = {};
    }
}

std::optional<Source::Message> Hosting::update() {
    if (std::exchange(is_router_wanted_, false)) {
        if (!can_ask_router()) {
            log_line("The router is not asked, since it can do nothing for " + net::to_string(bound_) + ".");
        }
        ask_router();
    }
    if (!router_) {
        return std::nullopt;
    }
    const auto [state, outside] = router_->outcome();
    const std::string address = state == RouterPort::State::open ? typed_address(outside.host, outside.port) : "";
    Source::Message notice = notice_of(state, address, bound_.port);
    if (notice.key == router_notice_.key && address == addresses_.internet) {
        return std::nullopt;
    }
    router_notice_ = notice;
    addresses_.internet = address;
    if (notice.is_problem) {
        router_.reset();
    } else {
        log_line(notice.text);
    }
    return notice;
}

} // namespace tactus::client
