#pragma once

#include <cstdint>
#include <span>
#include <string>

namespace tactus::os {

/// In a page only: its way to a server, over a data channel or a WebSocket. client/web/page/link.js has the rest.
class PageLink {
public:
    enum class State : std::uint8_t { opening, open, failed };

    /// `server` is "HOST:PORT".
    explicit PageLink(const std::string& server);
    PageLink(const PageLink&) = delete;
    PageLink& operator=(const PageLink&) = delete;
    ~PageLink();

    State state() const;

    /// The size of the next datagram, or 0 if none waits.
    std::size_t receive(std::span<std::uint8_t> into) const;
    void send(std::span<const std::uint8_t> datagram) const;

    /// Opens it afresh, unless it is opening or seems to work.
    void renew() const;

private:
    int number_;
};

} // namespace tactus::os
