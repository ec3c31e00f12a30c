#pragma once

#include "os/local_socket.h"
#include "server/host/queued_stream.h"
#include "server/host/service.h"

namespace tactus::server {

/// Takes an admin's commands from standard input and from the admin socket.
class Console {
public:
    /// Fails only for a socket that the settings name. The usual one is done without.
    Result<void> listen(const Service& service);

    /// Answers to standard input go to `output`. Both must outlive this, or stop().
    void start(Service& service, const QueuedStream& output);
    void stop();

private:
    os::InputLines input_;
    std::unique_ptr<os::LocalListener> listener_;
    std::vector<std::jthread> threads_;
};

} // namespace tactus::server
