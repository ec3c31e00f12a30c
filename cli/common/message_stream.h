#pragma once

#include "base/result.h"

#include <chrono>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

// The framing that the Language Server and Debug Adapter Protocols share: header lines, an empty line, and a body of
// `Content-Length` bytes.

namespace tactus::cli {

/// Cuts bytes, which come in pieces of any size, into the bodies of messages.
class MessageSplitter {
public:
    static constexpr std::size_t max_header_bytes = 4096;
    static constexpr std::size_t max_body_bytes = std::size_t{64} << 20U;

    void add(std::string_view bytes) { waiting_ += bytes; }
    /// The next body, if all of it has come. After an error, nobody can tell where the next message starts.
    Result<std::optional<std::string>> take();

private:
    std::string waiting_;
};

/// The messages on standard input.
class MessageInput {
public:
    /// The next body. It gives nothing once no byte has come for `wait`, which may be zero, or the input has ended.
    std::optional<std::string> read(std::chrono::microseconds wait);
    /// No more will come: the input was closed, or else there is a failure().
    bool has_ended() const { return has_ended_; }
    const std::optional<Error>& failure() const { return failure_; }

private:
    MessageSplitter splitter_;
    std::optional<Error> failure_;
    bool has_ended_ = false;
};

/// A body with its header before it.
std::string frame_message(std::string_view body);

/// Writes a message to standard output and flushes it. Threads may call it at once.
void write_message(std::string_view body);

} // namespace tactus::cli
