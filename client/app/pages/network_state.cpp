#include "client/app/pages/network_state.h"

#include "net/session/lan_search.h"
#include "os/traits.h"

namespace tactus::client {

NetworkState::NetworkState(Pages& pages) : pages_(pages) {
    provide_lan();
    provide_addresses();
}

void NetworkState::provide_lan() {
    constexpr ClientValues::Trust own_games = ClientValues::Trust::own_games;
    ClientValues& values = pages_.values;
    values.handle("find_lan_games", [this] { may_search_ = true; }, own_games);
    values.provide("lan_games", [this] {
        is_listing_ = true;
        return lan_games_.size();
    });
    const auto provide = [&](const std::string& name, auto LanGame::* member) {
        values.provide_column("lan_games." + name, [this, member](std::size_t row) { return lan_games_[row].*member; });
    };
    provide("name", &LanGame::name);
    provide("game", &LanGame::game);
    provide("level", &LanGame::level);
    provide("address", &LanGame::address);
    provide("players", &LanGame::players);
    provide("seats", &LanGame::seats);
    provide("needs_password", &LanGame::needs_password);
    values.handle_row(
        "join_lan_game", "lan_games",
        [this](std::size_t row, std::int64_t /*value*/) {
            pages_.values.set_text("client.address", lan_games_[row].address);
            pages_.values.set_text("client.room", lan_games_[row].room);
            pages_.values.perform("join");
        },
        own_games);
}

void NetworkState::update() {
    if constexpr (!os::is_web) {
        if (!std::exchange(is_listing_, false) || !may_search_) {
            search_.reset();
            lan_games_.clear();
            return;
        }
        search_ = search_ ? search_ : std::make_shared<net::LanSearch>();
        search_->update(net::steady_now());
        list_lan_games();
    }
}

void NetworkState::list_lan_games() {
    const GamePtr& own_game = pages_.app.own_game();
    lan_games_.clear();
    for (const net::LanList::Host& host : search_->hosts()) {
        for (const net::ServerStatus::Room& room : host.status.rooms) {
            if (own_game && room.game != net::listed_text(own_game->logic.name)) {
                continue;
            }
            const std::string address = net::to_string(host.address());
            std::string name = host.status.name.empty() ? address : host.status.name;
            name += host.status.rooms.size() > 1 ? " (" + room.name + ")" : "";
            lan_games_.push_back(
                {name, room.game, room.level, address, room.name, room.players, room.seats, room.needs_password});
        }
    }
}

void NetworkState::provide_addresses() {
    ClientValues& values = pages_.values;
    const auto hosting = [this] { return pages_.match != nullptr ? pages_.match->hosting() : nullptr; };
    const auto provide = [&](const char* name, std::string Hosting::Addresses::* member) {
        values.provide(name, [hosting, member] { return hosting() != nullptr ? hosting()->addresses().*member : ""; });
    };
    provide("hosted_at", &Hosting::Addresses::nearby);
    provide("internet_address", &Hosting::Addresses::internet);
    provide("ipv6_address", &Hosting::Addresses::ipv6);
    values.provide("is_open_to_network",
                   [hosting] { return hosting() != nullptr && !net::is_loopback(hosting()->bound()); });
    values.provide("can_ask_router", [hosting] { return hosting() != nullptr && hosting()->can_ask_router(); });
    values.provide("router_text", [this, hosting] {
        if (hosting() == nullptr || hosting()->router_notice().key.empty()) {
            return std::string();
        }
        const Source::Message& notice = hosting()->router_notice();
        return pages_.word("notice." + notice.key, {{"name", notice.argument}});
    });
    values.handle("ask_router", [this] { ask_router(); }, ClientValues::Trust::own_games);
}

void NetworkState::ask_router() {
    if constexpr (!os::is_web) {
        if (pages_.match != nullptr && pages_.match->hosting() != nullptr) {
            pages_.match->hosting()->ask_router();
        }
    }
}

} // namespace tactus::client
