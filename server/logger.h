#pragma once

#include "server/settings.h"

namespace tactus::server {

/// `text` as a JSON string. Bytes that are not UTF-8 become U+FFFD.
std::string json_string(const std::string& text);

/// The server's log, on standard error, as text or as JSON lines. A thread of its own writes it, so a reader that is
/// slow loses the oldest lines, and holds up no tick.
class Logger {
public:
    explicit Logger(const Settings& settings);
    Logger(const Logger&) = delete;
    Logger& operator=(const Logger&) = delete;
    ~Logger(); ///< Writes what is waiting.

    /// `room` is empty for the server itself. Whatever it is given comes out as one line of printable text.
    Log log_for(const std::string& room) const;

    /// For problems in files, which have several lines and a form of their own.
    void report(LogLevel level, const std::string& lines) const;

private:
    struct Sinks;
    void write(LogLevel level, const std::string& room, const std::string& text) const;

    bool is_json_;
    bool names_rooms_;
    std::unique_ptr<Sinks> sinks_;
};

} // namespace tactus::server
