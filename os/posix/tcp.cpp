#include "os/tcp.h"

#include <sys/socket.h>

namespace tactus::os {

void allow_quick_rebind(std::intptr_t socket) {
    const int yes = 1;
    ::setsockopt(static_cast<int>(socket), SOL_SOCKET, SO_REUSEADDR, &yes, sizeof(yes));
}

} // namespace tactus::os
