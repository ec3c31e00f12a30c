#include "net/session/game_servers.h"

#include "os/traits.h"

#include <algorithm>

namespace tactus::net {

std::vector<GameServer> servers_of(const content::Online& online, const std::optional<GameServer>& home) {
    std::vector<GameServer> servers;
    bool has_home = false;
    for (const content::Online::Server& named : online.servers) {
        const Result<Address> address = parse_address(named.address);
        const std::optional<Key> key = parse_key(named.key);
        if (!address || !key) {
            continue;
        }
        const Address usual{address->host, os::is_web ? named.web_port : address->port};
        // At an address that the game names, the game's key holds, whether a link gives another or none.
        if (home && !has_home && (home->key == key || to_string(home->address) == to_string(usual))) {
            has_home = true;
            servers.push_back({home->address, key, named.letter.front()});
        } else if (usual.port != 0) {
            servers.push_back({usual, key, named.letter.front()});
        }
    }
    if (home && !has_home) {
        servers.assign(1, *home);
    }
    return servers;
}

GameServer as_named_in(const content::Online& online, GameServer given) {
    for (const GameServer& named : servers_of(online)) {
        if (to_string(named.address) == to_string(given.address)) {
            return named;
        }
        if (given.letter == 0 && named.key == given.key) {
            given.letter = named.letter;
        }
    }
    return given;
}

Result<std::vector<GameServer>> servers_for(std::vector<GameServer> servers, std::string_view room) {
    if (servers.empty()) {
        return Error{"This game names no servers to play on. Its maker can list them under [online] in game.toml."};
    }
    if (!room.empty()) {
        std::erase_if(servers, [&](const GameServer& each) { return each.letter != 0 && each.letter != room.front(); });
    }
    if (servers.empty()) {
        return Error{"The code " + std::string(room) +
                     " is for a server that this game does not know. Check the code, or update the game."};
    }
    return servers;
}

} // namespace tactus::net
