#pragma once

#include "base/result.h"
#include "net/transport/prefix.h"

#include <map>
#include <span>

namespace tactus::server {

inline constexpr std::size_t max_request_bytes = 16 << 10;

struct HttpRequest {
    std::string method;
    std::string path;                           ///< Without its query.
    std::map<std::string, std::string> headers; ///< By name, in lower case. Repeats are joined with commas.
    bool keeps_alive = false;
    bool asks_to_upgrade = false;

    std::string header(const std::string& name) const;
    /// Whether a header's list has this word, which is in lower case.
    bool lists(const std::string& name, std::string_view word) const;
};

/// Reads a request's head, through http-parser. It gives nothing while more is to come. Anything after the head is an
/// error, since no browser sends that here.
Result<std::optional<HttpRequest>> read_http_request(std::string_view text);

/// The reply that opens a WebSocket, or nothing if the request is not a sound one for that.
std::optional<std::string> accept_web_socket(const HttpRequest& request);

bool is_trusted_proxy(const os::IpAddress& host, std::span<const net::Prefix> proxies);

/// Whom a request from `peer` is for: the last in X-Forwarded-For that trusted proxies vouch for, or else `peer`.
os::IpAddress client_of(const HttpRequest& request, os::IpAddress peer, std::span<const net::Prefix> proxies);

} // namespace tactus::server
