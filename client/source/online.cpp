#include "client/source/online.h"

#include "content/game/identity.h"
#include "net/protocol/invitation.h"
#include "net/protocol/ticket.h"
#include "net/session/game_servers.h"
#include "net/session/room_finder.h"
#include "os/traits.h"

namespace tactus::client {

const content::Online& online_of(const GamePtr& game) {
    static const content::Online none;
    return game ? content::identity_of(*game).online : none;
}

Result<void> accept_invitation(std::string_view text, Request& request) {
    const Result<net::Invitation> invitation = net::read_invitation(text);
    if (!invitation) {
        return invitation.error();
    }
    request.room = invitation->code;
    if (invitation->server) {
        request.uses_game_servers = false;
        request.address = invitation->server->address;
        request.server_key = invitation->server->key;
    }
    return {};
}

Result<void> OnlineFlags::apply_to(Request& request) const {
    const bool has_address = request.kind == Request::Kind::join;
    if (int{hosts} + int{matches_quickly} + int{invitation.has_value()} + int{!request.room.empty()} > 1) {
        return Error{"give only one of --host-online, --quick-match, --join and --room"};
    }
    if (is_public && !hosts) {
        return Error{"--public requires --host-online"};
    }
    if (server_key) {
        request.server_key = net::parse_key(*server_key);
        if (!has_address || !request.server_key) {
            return Error{has_address ? "--server-key: expected the 64 hex digits that the server logs as it starts"
                                     : "--server-key requires --connect"};
        }
    }
    if (!asks_for_room()) {
        return {};
    }
    request.kind = Request::Kind::join;
    request.uses_game_servers = !has_address;
    if (invitation) {
        const Result<void> accepted = accept_invitation(*invitation, request);
        return accepted ? accepted : Error{"--join: " + accepted.error().message};
    }
    const net::Opening hosted = is_public ? net::Opening::public_room : net::Opening::private_room;
    request.opening = hosts ? hosted : net::Opening::quick_match;
    return {};
}

Result<std::shared_ptr<net::RoomFinder>> finder_for(const Request& request, const GamePtr& game,
                                                    const GameLoader& loader) {
    const content::Online& online = online_of(game);
    net::RoomFinder::Wish wish{.opening = request.opening,
                               .seats = static_cast<std::uint32_t>(request.local_players),
                               .impairment = request.impairment,
                               .page = online.page.empty() ? loader.page : online.page};
    if (request.uses_game_servers) {
        if (!game) {
            return Error{"Only the game knows its servers. Name the game too, or give a server's address."};
        }
        Result<std::vector<net::GameServer>> servers =
            net::servers_for(net::servers_of(online, loader.home_server), request.room);
        if (!servers) {
            return servers.error();
        }
        wish.servers = std::move(servers).value();
    } else {
        net::GameServer given{request.address, request.server_key};
        if constexpr (!os::is_web) { // A page reads its ticket itself, and so needs no parser of JSON.
            given.key = given.key ? given.key : net::server_key_in_ticket(request.ticket);
        }
        wish.servers.push_back(net::as_named_in(online, std::move(given)));
    }
    return std::make_shared<net::RoomFinder>(std::move(wish));
}

} // namespace tactus::client
