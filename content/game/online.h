#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace tactus::content {

/// What rooms' codes are made of: no vowels, and no two that are easily taken for each other. In this order, they are
/// also the letters of a game's servers, unless it gives others.
inline constexpr std::string_view code_symbols = "KMRWXY0123456789";

/// Where a game is played online: [online] in game.toml.
struct Online {
    static constexpr std::size_t max_text_bytes = 300;

    struct Server {
        std::string address; ///< HOST:PORT.
        std::uint16_t web_port = 0;
        std::string key;    ///< In hex.
        std::string socket; ///< Its WebSocket's URL, if that is not the usual one.
        std::string letter; ///< One of `code_symbols`.
    };

    std::string page; ///< The URL of its web export, or empty.
    std::vector<Server> servers;
};

} // namespace tactus::content
