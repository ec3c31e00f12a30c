#include "server/web/http_request.h"

#include <http_parser.h>
#include <openssl/evp.h>
#include <openssl/sha.h>

#include <algorithm>
#include <array>

namespace tactus::server {
namespace {

std::string in_lower_case(std::string_view text) {
    std::string lower(text);
    for (char& letter : lower) {
        letter = letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
    }
    return lower;
}

std::string_view without_blanks(std::string_view text) {
    text.remove_prefix(std::min(text.find_first_not_of(" \t"), text.size()));
    return text.substr(0, text.find_last_not_of(" \t") + 1);
}

std::vector<std::string> items_of(std::string_view list) {
    std::vector<std::string> items;
    for (std::size_t start = 0; start < list.size();) {
        const std::size_t end = std::min(list.find(',', start), list.size());
        items.emplace_back(without_blanks(list.substr(start, end - start)));
        start = end + 1;
    }
    return items;
}

/// The parser is given the whole head at once, so each part comes in one piece.
struct RequestReader {
    static RequestReader& of(http_parser* parser) { return *static_cast<RequestReader*>(parser->data); }

    static int take_url(http_parser* parser, const char* text, std::size_t size) {
        const std::string_view url(text, size);
        of(parser).request.path = url.substr(0, url.find('?'));
        return 0;
    }

    static int take_name(http_parser* parser, const char* text, std::size_t size) {
        of(parser).name = in_lower_case({text, size});
        return 0;
    }

    static int take_value(http_parser* parser, const char* text, std::size_t size) {
        std::string& value = of(parser).request.headers[of(parser).name];
        value += value.empty() ? "" : ",";
        value += without_blanks({text, size});
        return 0;
    }

    static int finish(http_parser* parser) {
        RequestReader& reader = of(parser);
        reader.request.method = http_method_str(static_cast<http_method>(parser->method));
        reader.request.keeps_alive = http_should_keep_alive(parser) != 0;
        reader.request.asks_to_upgrade = parser->upgrade != 0;
        reader.is_whole = true;
        return 0;
    }

    HttpRequest request;
    std::string name;
    bool is_whole = false;
};

} // namespace

std::string HttpRequest::header(const std::string& name) const {
    const auto found = headers.find(name);
    return found == headers.end() ? "" : found->second;
}

bool HttpRequest::lists(const std::string& name, std::string_view word) const {
    return std::ranges::count(items_of(in_lower_case(header(name))), word) != 0;
}

Result<std::optional<HttpRequest>> read_http_request(std::string_view text) {
    constexpr std::string_view end_of_head = "\r\n\r\n";
    if (text.size() > max_request_bytes) {
        return Error{"the request is too long"};
    }
    const std::size_t end = text.find(end_of_head);
    if (end == std::string_view::npos) { // TLS, for one, would never end a head.
        if (!text.empty() && (text.front() < 'A' || text.front() > 'Z')) {
            return Error{"this port speaks plain HTTP"};
        }
        return std::optional<HttpRequest>();
    }
    RequestReader reader;
    http_parser parser{};
    http_parser_init(&parser, HTTP_REQUEST);
    parser.data = &reader;
    http_parser_settings settings{};
    settings.on_url = RequestReader::take_url;
    settings.on_header_field = RequestReader::take_name;
    settings.on_header_value = RequestReader::take_value;
    settings.on_message_complete = RequestReader::finish;
    if (end + end_of_head.size() != text.size() ||
        http_parser_execute(&parser, &settings, text.data(), text.size()) != text.size() ||
        parser.http_errno != HPE_OK || !reader.is_whole) {
        return Error{"expected one HTTP request, with no body"};
    }
    return std::optional(std::move(reader.request));
}

std::optional<std::string> accept_web_socket(const HttpRequest& request) {
    constexpr std::size_t key_characters = 24;
    const std::string key = request.header("sec-websocket-key");
    if (request.method != "GET" || !request.asks_to_upgrade || !request.lists("upgrade", "websocket") ||
        request.header("sec-websocket-version") != "13" || key.size() != key_characters) {
        return std::nullopt;
    }
    const std::string salted = key + "258EAFA5-E914-47DA-95CA-C5AB0DC85B11"; // RFC 6455, 4.2.2.
    std::array<std::uint8_t, SHA_DIGEST_LENGTH> digest{};
    SHA1(reinterpret_cast<const std::uint8_t*>(salted.data()), salted.size(), digest.data());
    std::array<char, 2 * digest.size()> answer{};
    EVP_EncodeBlock(reinterpret_cast<std::uint8_t*>(answer.data()), digest.data(), static_cast<int>(digest.size()));
    return "HTTP/1.1 101 Switching Protocols\r\nUpgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Accept: " +
           std::string(answer.data()) + "\r\n\r\n";
}

bool is_trusted_proxy(const os::IpAddress& host, std::span<const net::Prefix> proxies) {
    return std::ranges::any_of(proxies, [&](const net::Prefix& proxy) { return proxy.contains(host); });
}

os::IpAddress client_of(const HttpRequest& request, os::IpAddress peer, std::span<const net::Prefix> proxies) {
    for (std::vector<std::string> hops = items_of(request.header("x-forwarded-for"));
         !hops.empty() && is_trusted_proxy(peer, proxies); hops.pop_back()) {
        const std::optional<os::IpAddress> earlier = os::parse_ip_address(hops.back());
        if (!earlier) {
            break;
        }
        peer = *earlier;
    }
    return peer;
}

} // namespace tactus::server
