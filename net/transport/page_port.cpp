#include "net/transport/page_port.h"

#include "os/page_link.h"

#include <array>

namespace tactus::net {
namespace {

class PagePort final : public DatagramPort {
public:
    explicit PagePort(const Address& server) : name_(to_string(server)), link_(name_) {}

    std::optional<Datagram> receive(Time /*now*/) override {
        const std::size_t size = link_.receive(received_);
        if (size == 0) {
            return std::nullopt;
        }
        return Datagram{{}, ByteSpan(received_).first(size)};
    }

    void send(const Route& /*route*/, ByteSpan bytes, Time /*now*/) override { link_.send(bytes); }

    void redial() override { link_.renew(); }
    bool is_ready() const override { return link_.state() == os::PageLink::State::open; }

    std::string failure() const override {
        if (link_.state() != os::PageLink::State::failed) {
            return "";
        }
        return "No answer from " + name_ + ". Check the address, and that a server takes browsers there.";
    }

private:
    std::string name_;
    os::PageLink link_;
    std::array<std::uint8_t, max_datagram_bytes> received_{};
};

} // namespace

std::unique_ptr<DatagramPort> page_port(const Address& server) {
    return std::make_unique<PagePort>(server);
}

} // namespace tactus::net
