#pragma once

#include "net/protocol/link.h"

#include <memory>

namespace tactus::net {

/// Sends a pack or a snapshot in chunks, no faster than its receiver takes them.
class Upload {
public:
    Upload() = default;
    explicit Upload(std::shared_ptr<const Bytes> bytes) : bytes_(std::move(bytes)) {}

    /// Call it about once a tick.
    void send_some(Link& link);

private:
    std::shared_ptr<const Bytes> bytes_; ///< Null once all have gone.
    std::size_t sent_ = 0;
};

/// Gathers chunks. It takes memory as they come, not as their sender declares.
class Download {
public:
    /// Gives all the bytes with the last chunk, and is then ready for another transfer.
    Result<std::optional<Bytes>> add(const message::Chunk& chunk);

    std::uint64_t bytes() const { return bytes_.size(); }
    std::uint64_t total_bytes() const { return total_bytes_; }

private:
    Bytes bytes_;
    std::uint64_t total_bytes_ = 0;
};

} // namespace tactus::net
