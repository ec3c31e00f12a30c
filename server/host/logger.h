#pragma once

#include "server/host/server_settings.h"

namespace tactus::server {

/// `text` as a JSON string. Bytes that are not UTF-8 become U+FFFD.
std::string json_string(const std::string& text);

/// The server's log, on standard error, as text or as JSON lines. A reader that is slow holds up nothing: it loses
/// lines, and is told how many.
class Logger {
public:
    explicit Logger(const ServerSettings& settings);
    Logger(const Logger&) = delete;
    Logger& operator=(const Logger&) = delete;
    ~Logger(); ///< Waits a few seconds at most for the reader.

    /// `room` is empty for the server itself. Whatever it is given comes out as one line of printable text.
    Log log_for(const std::string& room) const;

    /// For problems in files, which have several lines and a form of their own.
    void report(LogLevel level, const std::string& lines) const;

private:
    class Sink;
    void write(LogLevel level, const std::string& room, const std::string& text) const;

    bool is_json_;
    bool names_rooms_;
    std::shared_ptr<Sink> sink_;
};

} // namespace tactus::server
