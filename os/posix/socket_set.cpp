#include "os/posix/descriptor.h"
#include "os/socket.h"

#include <sys/epoll.h>

#include <algorithm>
#include <array>

namespace tactus::os {

struct SocketSet::Members {
    Handle epoll;
};

Result<SocketSet> SocketSet::create() {
    Handle set(::epoll_create1(EPOLL_CLOEXEC));
    if (!set) {
        return Error{last_error()};
    }
    return SocketSet(std::make_shared<Members>(Members{std::move(set)}));
}

bool SocketSet::add(NativeSocket socket, std::uint64_t tag) const {
    epoll_event event{.events = EPOLLIN, .data = {.u64 = tag}};
    return ::epoll_ctl(descriptor(members_->epoll), EPOLL_CTL_ADD, static_cast<int>(socket), &event) == 0;
}

void SocketSet::remove(NativeSocket socket) const {
    ::epoll_ctl(descriptor(members_->epoll), EPOLL_CTL_DEL, static_cast<int>(socket), nullptr);
}

std::vector<std::uint64_t> SocketSet::readable(std::chrono::milliseconds wait) const {
    std::array<epoll_event, 64> events{}; // Any others come first next time.
    const int count = ::epoll_wait(descriptor(members_->epoll), events.data(), static_cast<int>(events.size()),
                                   std::max(static_cast<int>(wait.count()), 0));
    std::vector<std::uint64_t> tags(static_cast<std::size_t>(std::max(count, 0)));
    for (std::size_t index = 0; index < tags.size(); ++index) {
        tags[index] = events[index].data.u64;
    }
    return tags;
}

} // namespace tactus::os
