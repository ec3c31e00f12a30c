#pragma once

#include "os/streams.h"

#include <memory>
#include <string>
#include <thread>

namespace tactus::server {

/// Standard output or error, written by a thread of its own, so that a reader that has stalled holds up neither a tick
/// nor the exit. Any thread may write to it.
class QueuedStream {
public:
    explicit QueuedStream(os::Stream stream);
    QueuedStream(const QueuedStream&) = delete;
    QueuedStream& operator=(const QueuedStream&) = delete;
    ~QueuedStream() { finish(); }

    /// Never waits and never drops, so a caller that writes without end must watch waiting_bytes().
    void write(std::string text) const;
    std::size_t waiting_bytes() const;

    /// Gives the reader a few seconds to take what is waiting, and returns whether it did. Nothing is written after it.
    bool finish();

private:
    struct Queue;

    std::shared_ptr<Queue> queue_; ///< Shared with the thread, which may be left behind in a write.
    std::thread thread_;
};

} // namespace tactus::server
