#include "server/logger.h"

#include "content/text/diagnostics.h"

#include <nlohmann/json.hpp>
#include <spdlog/async.h>
#include <spdlog/sinks/stdout_color_sinks.h>

namespace tactus::server {
namespace {

constexpr std::size_t max_waiting_lines = 2048;

} // namespace

std::string json_string(const std::string& text) {
    return nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

struct Logger::Sinks {
    std::shared_ptr<spdlog::details::thread_pool> writer =
        std::make_shared<spdlog::details::thread_pool>(max_waiting_lines, 1);
    std::shared_ptr<spdlog::logger> logger =
        std::make_shared<spdlog::async_logger>("tactus-server", std::make_shared<spdlog::sinks::stderr_color_sink_mt>(),
                                               writer, spdlog::async_overflow_policy::overrun_oldest);
};

Logger::Logger(const Settings& settings)
    : is_json_(settings.log_format == "json"), names_rooms_(settings.max_rooms > 1), sinks_(std::make_unique<Sinks>()) {
    if (is_json_) {
        sinks_->logger->set_pattern(R"({"time":"%Y-%m-%dT%H:%M:%S.%eZ","level":"%l",%v})",
                                    spdlog::pattern_time_type::utc);
    } else {
        sinks_->logger->set_pattern("%Y-%m-%d %H:%M:%S.%e %^%l%$: %v");
    }
    sinks_->logger->set_level(spdlog::level::from_str(settings.log_level));
}

Logger::~Logger() {
    sinks_->writer.reset(); // Its thread ends before the sink that it writes to goes.
}

void Logger::write(LogLevel level, const std::string& room, const std::string& text) const {
    constexpr std::array levels{spdlog::level::debug, spdlog::level::info, spdlog::level::warn, spdlog::level::err};
    const std::string line =
        is_json_ ? (room.empty() ? "" : R"("room":)" + json_string(room) + ",") + R"("message":)" + json_string(text)
                 : (room.empty() || !names_rooms_ ? "" : "[" + room + "] ") + text;
    sinks_->logger->log(levels.at(static_cast<std::size_t>(level)), spdlog::string_view_t(line));
}

Log Logger::log_for(const std::string& room) const {
    return [this, room](LogLevel level, const std::string& text) { write(level, room, content::printable(text)); };
}

void Logger::report(LogLevel level, const std::string& lines) const {
    if (is_json_) {
        write(level, "", lines);
    } else {
        std::fprintf(stderr, "%s\n", lines.c_str());
    }
}

} // namespace tactus::server
