#include "os/streams.h"

#include <utility>

namespace tactus::os {

std::optional<std::string> InputLines::read(std::chrono::microseconds wait) {
    if (!has_ended_ && waiting_.find('\n') == std::string::npos) {
        const std::optional<std::string> text = read_input(wait);
        waiting_ += text.value_or("");
        has_ended_ = !text;
    }
    const std::size_t end = waiting_.find('\n');
    if (end == std::string::npos) {
        if (waiting_.size() > max_line_bytes) {
            waiting_.resize(max_line_bytes + 1); // Still too long to be obeyed.
        }
        return has_ended_ && !waiting_.empty() ? std::optional(std::exchange(waiting_, {})) : std::nullopt;
    }
    std::string line = waiting_.substr(0, end);
    waiting_.erase(0, end + 1);
    return line;
}

} // namespace tactus::os
