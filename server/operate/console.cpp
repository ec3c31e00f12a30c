#include "server/operate/console.h"

#include "os/folders.h"
#include "server/operate/commands.h"

namespace tactus::server {
namespace {

constexpr net::Time look_interval = std::chrono::milliseconds(100);

/// Gives up when told to stop, since a pipe that nobody reads must not keep the server from finishing its files.
void print(std::string_view text, const std::stop_token& stop) {
    while (!text.empty()) {
        const std::size_t count = os::write_some(os::Stream::output, text, look_interval);
        text.remove_prefix(count);
        if (count == 0 && stop.stop_requested()) {
            return;
        }
    }
}

} // namespace

Result<void> Console::listen(const Service& service) {
    const Settings& settings = service.settings();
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

void Console::start(Service& service) {
    threads_.emplace_back([this, &service](const std::stop_token& stop) {
        while (!stop.stop_requested() && !input_.has_ended()) {
            const std::optional<std::string> line = input_.read(look_interval);
            if (line && line->find_first_not_of(" \t\r") != std::string::npos) {
                print(obey(service, *line).text, stop);
            }
        }
    });
    threads_.emplace_back([this, &service](const std::stop_token& stop) {
        while (!stop.stop_requested() && listener_) {
            listener_->serve_one(look_interval, [&](const std::string& line) { return obey(service, line).json; });
        }
    });
}

void Console::stop() {
    std::ranges::for_each(threads_, [](std::jthread& thread) { thread.request_stop(); });
    threads_.clear();
    listener_.reset();
}

} // namespace tactus::server
