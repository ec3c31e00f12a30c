#include "os/local_socket.h"

#include "os/posix/descriptor.h"

#include <poll.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/time.h>
#include <sys/un.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <thread>

namespace tactus::os {
namespace {

constexpr timeval caller_patience{.tv_sec = 15, .tv_usec = 0};
constexpr timeval listener_patience{.tv_sec = 2, .tv_usec = 0};
constexpr std::size_t max_answer_bytes = std::size_t{16} << 20U;

struct StreamSocket {
    explicit StreamSocket(int opened = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0)) : handle(opened) {}

    void set_patience(const timeval& patience) const {
        for (const int option : {SO_RCVTIMEO, SO_SNDTIMEO}) {
            setsockopt(descriptor(handle), SOL_SOCKET, option, &patience, sizeof(patience));
        }
    }

    bool connect_to(const sockaddr_un& address) const {
        return connect(descriptor(handle), reinterpret_cast<const sockaddr*>(&address), sizeof(address)) == 0;
    }

    void write_line(const std::string& line) const {
        const std::string text = line + '\n';
        for (std::string_view rest = text; !rest.empty();) {
            const ssize_t count = send(descriptor(handle), rest.data(), rest.size(), MSG_NOSIGNAL);
            rest.remove_prefix(count > 0 ? static_cast<std::size_t>(count) : rest.size());
        }
    }

    /// Up to a newline or the end. Nothing if it is too long or too slow.
    std::optional<std::string> read_line(std::size_t max_bytes) const {
        std::string text;
        std::array<char, 4096> block{};
        while (text.size() <= max_bytes) {
            const ssize_t count = recv(descriptor(handle), block.data(), block.size(), 0);
            if (count < 0 || (count == 0 && text.empty())) {
                break;
            }
            text.append(block.data(), static_cast<std::size_t>(count));
            if (const std::size_t end = text.find('\n'); end != std::string::npos || count == 0) {
                return text.substr(0, end);
            }
        }
        return std::nullopt;
    }

    Handle handle;
};

Result<sockaddr_un> address_of(const std::filesystem::path& path) {
    sockaddr_un address{.sun_family = AF_UNIX};
    if (path.empty() || path.native().size() >= sizeof(address.sun_path)) {
        return Error{path.string() + ": a socket's path must have from 1 to " +
                     std::to_string(sizeof(address.sun_path) - 1) + " bytes"};
    }
    path.native().copy(address.sun_path, sizeof(address.sun_path));
    return address;
}

bool is_own_user(const Handle& handle) {
    ucred caller{};
    socklen_t size = sizeof(caller);
    return getsockopt(descriptor(handle), SOL_SOCKET, SO_PEERCRED, &caller, &size) == 0 &&
           (caller.uid == geteuid() || caller.uid == 0);
}

} // namespace

Result<std::unique_ptr<LocalListener>> LocalListener::open(const std::filesystem::path& path) {
    const Result<sockaddr_un> address = address_of(path);
    if (!address) {
        return address.error();
    }
    std::error_code ignored;
    create_directories(path.parent_path(), ignored);
    if (is_socket(path, ignored) && !StreamSocket().connect_to(*address) && errno == ECONNREFUSED) {
        unlink(path.c_str());
    }
    // Nobody can connect before listen(), so the mode is in place in time.
    StreamSocket made;
    if (bind(descriptor(made.handle), reinterpret_cast<const sockaddr*>(&*address), sizeof(*address)) != 0 ||
        chmod(path.c_str(), S_IRUSR | S_IWUSR) != 0 || listen(descriptor(made.handle), 16) != 0) {
        const int code = errno;
        return Error{path.string() + ": cannot listen there: " +
                     (code == EADDRINUSE ? "another server, or another file, has that path"
                                         : std::generic_category().message(code))};
    }
    return std::unique_ptr<LocalListener>(new LocalListener(std::move(made.handle), path));
}

LocalListener::~LocalListener() {
    unlink(path_.c_str());
}

void LocalListener::serve_one(std::chrono::microseconds wait,
                              const std::function<std::string(const std::string&)>& answer) const {
    if (!wait_until_ready(descriptor(socket_), POLLIN, wait)) {
        return;
    }
    const StreamSocket caller(accept4(descriptor(socket_), nullptr, nullptr, SOCK_CLOEXEC));
    if (!caller.handle) {
        std::this_thread::sleep_for(wait); // Out of descriptors, it would spin.
    } else if (is_own_user(caller.handle)) {
        caller.set_patience(listener_patience);
        if (const std::optional<std::string> line = caller.read_line(max_line_bytes)) {
            caller.write_line(answer(*line));
        }
    }
}

Result<std::string> ask_local(const std::filesystem::path& path, const std::string& line) {
    const Result<sockaddr_un> address = address_of(path);
    if (!address) {
        return address.error();
    }
    const StreamSocket caller;
    caller.set_patience(caller_patience);
    if (!caller.connect_to(*address)) {
        const int code = errno;
        return Error{path.string() + ": " +
                     (code == ENOENT || code == ECONNREFUSED ? "no server is listening there"
                                                             : std::generic_category().message(code))};
    }
    caller.write_line(line);
    std::optional<std::string> answer = caller.read_line(max_answer_bytes);
    if (!answer) {
        return Error{path.string() + ": the server did not answer"};
    }
    return std::move(*answer);
}

} // namespace tactus::os
