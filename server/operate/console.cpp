#include "server/operate/console.h"

#include "os/folders.h"
#include "server/operate/commands.h"

namespace tactus::server {
namespace {

constexpr net::Time look_interval = std::chrono::milliseconds(100);
constexpr std::size_t max_unread_answer_bytes = std::size_t{64} << 10U;

} // namespace

Result<void> Console::listen(const Service& service) {
    const ServerSettings& settings = service.settings();
    const std::filesystem::path path = settings.admin_socket.empty() ? os::default_admin_socket(settings.address.port)
                                                                     : std::filesystem::path(settings.admin_socket);
    Result<std::unique_ptr<os::LocalListener>> listener =
        path.empty() ? Error{"there is no home folder"} : os::LocalListener::open(path);
    if (listener) {
        listener_ = std::move(listener).value();
    } else if (settings.admin_socket.empty()) {
        service.log()(LogLevel::warning, "`tactus admin` needs --admin-socket here: " + listener.error().message);
    } else {
        return listener.error();
    }
    return {};
}

void Console::start(Service& service, const QueuedStream& output) {
    threads_.emplace_back([this, &service, &output](const std::stop_token& stop) {
        while (!stop.stop_requested() && !input_.has_ended()) {
            if (output.waiting_bytes() > max_unread_answer_bytes) {
                std::this_thread::sleep_for(look_interval);
                continue;
            }
            const std::optional<std::string> line = input_.read(look_interval);
            if (line && line->find_first_not_of(" \t\r") != std::string::npos) {
                output.write(run_admin_command(service, *line).text);
            }
        }
    });
    threads_.emplace_back([this, &service](const std::stop_token& stop) {
        while (!stop.stop_requested() && listener_) {
            listener_->serve_one(look_interval,
                                 [&](const std::string& line) { return run_admin_command(service, line).json; });
        }
    });
}

void Console::stop() {
    std::ranges::for_each(threads_, [](std::jthread& thread) { thread.request_stop(); });
    threads_.clear();
    listener_.reset();
}

} // namespace tactus::server
