#pragma once

#include "base/result.h"

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <string>

// The little HTTP that a server needs.

namespace tactus::server {

struct HttpReply {
    int status = 0; ///< 0 if nothing answered.
    std::string body;
};

/// A body is JSON.
HttpReply ask_localhost(std::uint16_t port, const std::string& method, const std::string& path,
                        const std::string& body);

/// Answers GET with plain text, on threads of its own.
class HttpServer {
public:
    using Pages = std::map<std::string, std::function<HttpReply()>>;

    /// Port 0 picks a free one. Callers wait until start().
    static Result<std::unique_ptr<HttpServer>> bind(const std::string& host, std::uint16_t port);

    HttpServer();
    HttpServer(const HttpServer&) = delete;
    HttpServer& operator=(const HttpServer&) = delete;
    ~HttpServer();

    void start(const Pages& pages);
    std::uint16_t port() const;

private:
    struct Implementation;
    std::unique_ptr<Implementation> self_;
};

} // namespace tactus::server
