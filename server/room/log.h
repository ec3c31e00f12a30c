#pragma once

#include <cstdint>
#include <functional>
#include <string>

namespace tactus::server {

enum class LogLevel : std::uint8_t { debug, info, warning, error };

/// Takes joins, leaves, chat, and scripts' logs (info) and faults (error). Users' text in them is printable.
using Log = std::function<void(LogLevel, const std::string&)>;

} // namespace tactus::server
