#include "content/load/manifest/read_online.h"

#include "base/parse_number.h"
#include "base/printable.h"

#include <fmt/format.h>

#include <algorithm>

namespace tactus::content {
namespace {

bool is_one_word(const std::string& text) {
    return text.size() <= Online::max_text_bytes && printable(text) == text && text.find(' ') == std::string::npos;
}

std::string read_url(const TomlValue& value, std::string_view scheme) {
    const std::optional<std::string> url = value.string();
    if (url && (!is_one_word(*url) || url->find('#') != std::string::npos ||
                !(url->starts_with(fmt::format("{}://", scheme)) || url->starts_with(fmt::format("{}s://", scheme))))) {
        value.error(fmt::format("'{0}' must be a URL that begins with {1}s:// or {1}://, of at most {2} bytes, with no "
                                "space or '#'",
                                value.name(), scheme, Online::max_text_bytes));
    }
    return url.value_or("");
}

bool is_host_and_port(const std::string& text) {
    const std::size_t colon = text.rfind(':');
    if (colon == std::string::npos || colon == 0 || !is_one_word(text)) {
        return false;
    }
    const bool is_bracketed = text.front() == '[' && text[colon - 1] == ']' && text.find(':') < colon;
    return (is_bracketed || text.find_first_of(":/[]") == colon) &&
           parse_number<std::uint16_t>(text.substr(colon + 1)).value_or(0) != 0;
}

Online::Server read_online_server(const TomlValue& table, char usual_letter) {
    constexpr std::size_t key_digits = 64;
    const std::optional<std::string> address = table["address"].required().string();
    if (address && !is_host_and_port(*address)) {
        table["address"].error("expected HOST:PORT, such as \"play.example.org:7460\" or \"[2001:db8::7]:7460\"");
    }
    const std::optional<std::string> key = table["key"].required().string();
    if (key && (key->size() != key_digits || key->find_first_not_of("0123456789abcdefABCDEF") != std::string::npos)) {
        table["key"].error("expected the 64 hex digits that the server logs as it starts");
    }
    const std::string letter = table["letter"].string().value_or(std::string(1, usual_letter));
    if (letter.size() != 1 || code_symbols.find(letter) == std::string_view::npos) {
        table["letter"].error(fmt::format("a server's letter is one of {}", code_symbols));
    }
    return {.address = address.value_or(""),
            .web_port = static_cast<std::uint16_t>(table["web"].integer(1, 65535).value_or(0)),
            .key = key.value_or(""),
            .socket = read_url(table["socket"], "ws"),
            .letter = letter};
}

} // namespace

Online read_online(const TomlValue& table) {
    Online online{.page = read_url(table["page"], "http")};
    for (const TomlValue& item : table["servers"].items()) {
        if (online.servers.size() == code_symbols.size()) {
            item.error(fmt::format("a game names at most {} servers; for more, put them in a fleet behind a front",
                                   code_symbols.size()));
            break;
        }
        Online::Server server = read_online_server(item, code_symbols[online.servers.size()]);
        if (std::ranges::count(online.servers, server.letter, &Online::Server::letter) > 0) {
            item.error(fmt::format("an earlier server has the letter {}; give this one another `letter`",
                                   printable(server.letter)));
        }
        online.servers.push_back(std::move(server));
    }
    return online;
}

} // namespace tactus::content
