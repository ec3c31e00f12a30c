#include "os/page_link.h"

#include <emscripten/em_js.h>

// clang-format off
EM_JS_DEPS(page_link, "$UTF8ToString");
EM_JS(int, link_open, (const char* server), { return Module.links.open(UTF8ToString(server)); })
EM_JS(void, link_close, (int link), { Module.links.close(link); })
EM_JS(int, link_state, (int link), { return Module.links.get(link).state; })
EM_JS(void, link_renew, (int link), { Module.links.get(link).renew(); })
EM_JS(std::size_t, link_receive, (int link, std::uint8_t* into, std::size_t room), {
    return Module.links.get(link).receive(HEAPU8.subarray(into, into + room));
})
EM_JS(void, link_send, (int link, const std::uint8_t* bytes, std::size_t size), {
    Module.links.get(link).send(HEAPU8.slice(bytes, bytes + size));
})
// clang-format on

namespace tactus::os {

PageLink::PageLink(const std::string& server) : number_(link_open(server.c_str())) {}

PageLink::~PageLink() {
    link_close(number_);
}

PageLink::State PageLink::state() const {
    return static_cast<State>(link_state(number_));
}

std::size_t PageLink::receive(std::span<std::uint8_t> into) const {
    return link_receive(number_, into.data(), into.size());
}

void PageLink::send(std::span<const std::uint8_t> datagram) const {
    link_send(number_, datagram.data(), datagram.size());
}

void PageLink::renew() const {
    link_renew(number_);
}

} // namespace tactus::os
