#include "server/host/logger.h"

#include "content/text/diagnostics.h"
#include "server/host/queued_stream.h"

#include <nlohmann/json.hpp>
#include <spdlog/pattern_formatter.h>
#include <spdlog/sinks/base_sink.h>

#include <mutex>

namespace tactus::server {
namespace {

constexpr std::size_t max_waiting_log_bytes = std::size_t{1} << 20U;

} // namespace

std::string json_string(const std::string& text) {
    return nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

class Logger::Sink final : public spdlog::sinks::base_sink<std::mutex> {
public:
    explicit Sink(bool is_json) : is_json_(is_json) {}

    QueuedStream stream{os::Stream::error};

private:
    void sink_it_(const spdlog::details::log_msg& message) override {
        if (stream.waiting_bytes() > max_waiting_log_bytes) {
            ++lines_lost_;
            return;
        }
        flush_();
        queue(message);
    }

    void flush_() override {
        if (const std::uint64_t lost = std::exchange(lines_lost_, 0); lost > 0) {
            const std::string text = std::to_string(lost) + " lines are missing here, since the log was not being read";
            queue({"", spdlog::level::warn, is_json_ ? R"("message":)" + json_string(text) : text});
        }
    }

    void queue(const spdlog::details::log_msg& message) {
        spdlog::memory_buf_t formatted;
        formatter_->format(message, formatted);
        std::string line(formatted.data(), formatted.size());
        if (has_colour_ && message.level >= spdlog::level::warn && message.color_range_end > 0) {
            line.insert(message.color_range_end, "\033[m");
            line.insert(message.color_range_start, message.level == spdlog::level::warn ? "\033[1;33m" : "\033[1;31m");
        }
        stream.write(std::move(line));
    }

    bool is_json_;
    bool has_colour_ = spdlog::details::os::in_terminal(stderr) && spdlog::details::os::is_color_terminal();
    std::uint64_t lines_lost_ = 0;
};

Logger::Logger(const ServerSettings& settings)
    : is_json_(settings.log_format == "json"), names_rooms_(settings.max_rooms > 1),
      sink_(std::make_shared<Sink>(is_json_)) {
    if (is_json_) {
        sink_->set_formatter(std::make_unique<spdlog::pattern_formatter>(
            R"({"time":"%Y-%m-%dT%H:%M:%S.%eZ","level":"%l",%v})", spdlog::pattern_time_type::utc));
    } else {
        sink_->set_pattern("%Y-%m-%d %H:%M:%S.%e %^%l%$: %v");
    }
    sink_->set_level(spdlog::level::from_str(settings.log_level));
}

Logger::~Logger() {
    sink_->flush();
}

void Logger::write(LogLevel level, const std::string& room, const std::string& text) const {
    constexpr std::array levels{spdlog::level::debug, spdlog::level::info, spdlog::level::warn, spdlog::level::err};
    const spdlog::level::level_enum severity = levels.at(static_cast<std::size_t>(level));
    if (!sink_->should_log(severity)) {
        return;
    }
    const std::string line =
        is_json_ ? (room.empty() ? "" : R"("room":)" + json_string(room) + ",") + R"("message":)" + json_string(text)
                 : (room.empty() || !names_rooms_ ? "" : "[" + room + "] ") + text;
    sink_->log({"", severity, line});
}

Log Logger::log_for(const std::string& room) const {
    return [this, room](LogLevel level, const std::string& text) { write(level, room, content::printable(text)); };
}

void Logger::report(LogLevel level, const std::string& lines) const {
    if (is_json_) {
        write(level, "", lines);
    } else {
        sink_->stream.write(lines + '\n');
    }
}

} // namespace tactus::server
