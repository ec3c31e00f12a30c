#include "net/protocol/invitation.h"

#include "base/parse_number.h"
#include "content/pack/pack.h"
#include "net/protocol/messages.h"
#include "net/protocol/room_code.h"
#include "os/traits.h"

#include <algorithm>

namespace tactus::net {
namespace {

constexpr std::size_t max_link_bytes = 2048;

/// Some chat programs escape a link's colons and brackets.
std::string without_escapes(std::string_view text) {
    std::string plain;
    for (; !text.empty(); text.remove_prefix(1)) {
        const std::optional<std::uint8_t> byte =
            text.size() >= 3 && text.front() == '%' ? parse_number<std::uint8_t>(text.substr(1, 2), 16) : std::nullopt;
        plain += byte ? static_cast<char>(*byte) : text.front();
        text.remove_prefix(byte ? 2 : 0);
    }
    return plain;
}

/// The value of NAME=VALUE after a link's `?` or `#`, or nothing.
std::string word_in_link(std::string_view link, const std::string& name) {
    for (std::size_t mark = 0; (mark = link.find_first_of("?#&")) != std::string_view::npos;) {
        link.remove_prefix(mark + 1);
        if (link.starts_with(name + "=")) {
            link.remove_prefix(name.size() + 1);
            return printable(without_escapes(link.substr(0, link.find_first_of("#& \t\r\n>\""))), max_link_bytes);
        }
    }
    return "";
}

} // namespace

Result<Invitation> read_invitation(std::string_view text) {
    const std::string linked = text.size() <= max_link_bytes ? word_in_link(text, "code") : "";
    const std::optional<std::string> code = read_room_code(linked.empty() ? text : std::string_view(linked));
    if (!code) {
        return Error{"That is not a room's code or link. A code has eight letters and digits, such as K3M7-9W2X."};
    }
    const std::string server = word_in_link(text, "server");
    if (server.empty()) {
        return Invitation{*code};
    }
    const std::string port = word_in_link(text, "port");
    Result<Address> address = parse_address(server);
    if (address && !os::is_web && !port.empty()) {
        address->port = parse_number<std::uint16_t>(port).value_or(0);
    }
    const std::optional<Key> key = parse_key(word_in_link(text, "key"));
    if (!address || address->port == 0 || !key) {
        return Error{"That link is not whole. Ask for it again."};
    }
    return Invitation{*code, GameServer{*address, key}};
}

std::string write_link(std::string_view page, const std::string& code, const std::optional<LinkedServer>& server) {
    std::string link = std::string(page.empty() ? std::string_view("tactus://join") : page) + "#code=" + code;
    if (server) {
        const auto& [address, web_port, key] = *server;
        link += "&server=" + to_string({address.host, web_port != 0 ? web_port : address.port});
        link += web_port != 0 ? "&port=" + std::to_string(address.port) : "";
        link += "&key=" + content::to_hex(key);
    }
    return link;
}

} // namespace tactus::net
