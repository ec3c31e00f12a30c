#pragma once

#include "net/protocol/messages.h"
#include "os/file_lock.h"

// A server cannot tell a client that was killed and started again from a second one with the same key, but their
// machine can. Each client there has a random id, and holds a lock under that name for as long as it lasts.

namespace tactus::net {

class RegisteredClient {
public:
    /// Notes a new client in `folder`, and looks at which of the earlier ones still run. One that has been killed
    /// keeps its lock until the system has cleared it away, so they have `patience`, in all, to let go.
    static Result<RegisteredClient> add(const std::filesystem::path& folder,
                                        std::chrono::milliseconds patience = std::chrono::milliseconds(500));

    /// They differ for each server, so that one learns nothing that another would accept.
    ClientIds ids_for(const Key& server_key) const;

private:
    RegisteredClient() = default;

    ClientIds ids_;
    std::optional<os::FileLock> lock_;
};

} // namespace tactus::net
