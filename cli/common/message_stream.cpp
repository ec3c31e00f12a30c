#include "cli/common/message_stream.h"

#include "os/streams.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <charconv>
#include <cstdio>
#include <utility>

namespace tactus::cli {
namespace {

Result<std::size_t> read_content_length(std::string header) {
    constexpr std::string_view field = "\r\ncontent-length:";
    std::ranges::transform(header, header.begin(), [](unsigned char c) { return static_cast<char>(std::tolower(c)); });
    header = "\r\n" + header + "\r\n";
    const std::size_t found = header.find(field);
    if (found == std::string::npos) {
        return Error{"a message has no Content-Length header"};
    }
    const char* digits = header.data() + header.find_first_not_of(" \t", found + field.size());
    std::size_t length = 0;
    const auto [after, problem] = std::from_chars(digits, header.data() + header.size(), length);
    if (problem != std::errc() || (*after != '\r' && *after != ' ') || length > MessageSplitter::max_body_bytes) {
        return Error{
            fmt::format("a message's Content-Length must be a number from 0 to {}", MessageSplitter::max_body_bytes)};
    }
    return length;
}

} // namespace

Result<std::optional<std::string>> MessageSplitter::take() {
    constexpr std::string_view header_end = "\r\n\r\n";
    const std::size_t header_size = std::string_view(waiting_).substr(0, max_header_bytes).find(header_end);
    if (header_size == std::string_view::npos) {
        if (waiting_.size() >= max_header_bytes) {
            return Error{fmt::format("a message's header does not end within {} bytes", max_header_bytes)};
        }
        return std::optional<std::string>();
    }
    const Result<std::size_t> length = read_content_length(waiting_.substr(0, header_size));
    if (!length) {
        return length.error();
    }
    const std::size_t start = header_size + header_end.size();
    if (waiting_.size() - start < *length) {
        return std::optional<std::string>();
    }
    std::optional<std::string> body = waiting_.substr(start, *length);
    waiting_.erase(0, start + *length);
    return body;
}

std::optional<std::string> MessageInput::read(std::chrono::microseconds wait) {
    while (!has_ended_) {
        Result<std::optional<std::string>> body = splitter_.take();
        if (!body) {
            failure_ = body.error();
            has_ended_ = true;
        } else if (body->has_value()) {
            return std::move(*body);
        } else if (const std::optional<std::string> bytes = os::read_input(wait); !bytes) {
            has_ended_ = true;
        } else if (bytes->empty()) {
            break;
        } else {
            splitter_.add(*bytes);
        }
    }
    return std::nullopt;
}

std::string frame_message(std::string_view body) {
    return fmt::format("Content-Length: {}\r\n\r\n{}", body.size(), body);
}

void write_message(std::string_view body) {
    const std::string message = frame_message(body);
    std::fwrite(message.data(), 1, message.size(), stdout); // One call, which holds the stream's lock.
    std::fflush(stdout);
}

} // namespace tactus::cli
