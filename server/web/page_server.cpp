#include "server/web/page_server.h"

#include "os/process.h"

#include <algorithm>
#include <array>

namespace tactus::server {
namespace {

constexpr std::uint64_t listener_tag = 0;
constexpr std::chrono::milliseconds wait_while_writing(5);
constexpr std::chrono::milliseconds wait_while_idle(100);
constexpr std::size_t slowest_bytes_per_second = 8000;

net::ByteSpan bytes_of_text(std::string_view text) {
    return {reinterpret_cast<const std::uint8_t*>(text.data()), text.size()};
}

} // namespace

PageServer::PageServer(os::TcpListener listener, os::SocketSet sockets, std::shared_ptr<WebSocketArrivals> arrivals,
                       Options options)
    : listener_(std::move(listener)), sockets_(std::move(sockets)), arrivals_(std::move(arrivals)),
      options_(std::move(options)) {}

void PageServer::start(Page page) {
    page_ = std::move(page);
    sockets_.add(listener_.native(), listener_tag);
    thread_ = std::jthread([this](const std::stop_token& stop) { run(stop); });
}

void PageServer::run(const std::stop_token& stop) {
    for (bool is_writing = false; !stop.stop_requested();) {
        const std::vector<std::uint64_t> ready = sockets_.readable(is_writing ? wait_while_writing : wait_while_idle);
        const net::Time now = net::steady_now();
        for (const std::uint64_t number : ready) {
            if (number == listener_tag) {
                accept(now);
            } else if (const auto found = callers_.find(number); found != callers_.end() && !read(found->second, now)) {
                hang_up(number);
            }
        }
        is_writing = false;
        for (auto next = callers_.begin(); next != callers_.end();) {
            auto& [number, caller] = *next++;
            if (now > caller.deadline || !write(caller, now)) {
                hang_up(number);
            } else {
                is_writing = is_writing || caller.reply;
            }
        }
    }
}

void PageServer::accept(net::Time now) {
    std::optional<os::TcpStream> stream = listener_.accept();
    if (!stream) { // With no file to spare, the listener would stay ready.
        os::sleep_for(wait_while_writing);
        return;
    }
    const os::IpAddress host = stream->remote().host;
    const net::Prefix origin = net::prefix_of(host);
    const auto is_alike = [&](const auto& entry) { return origin.contains(entry.second.stream.remote().host); };
    if (options_.max_connections_per_host != 0 && !is_trusted_proxy(host, options_.trusted_proxies) &&
        std::cmp_greater_equal(std::ranges::count_if(callers_, is_alike), options_.max_connections_per_host)) {
        return;
    }
    if (callers_.size() >= options_.max_connections) {
        const auto waiting = std::ranges::find_if(callers_, [](const auto& entry) { return !entry.second.reply; });
        hang_up((waiting != callers_.end() ? waiting : callers_.begin())->first);
    }
    if (sockets_.add(stream->native(), ++last_number_)) {
        callers_.emplace(last_number_, Caller{std::move(*stream), now + options_.request_limit});
    }
}

void PageServer::hang_up(std::uint64_t number) {
    const auto entry = callers_.extract(number);
    sockets_.remove(entry.mapped().stream.native());
}

bool PageServer::read(Caller& caller, net::Time now) {
    std::array<std::uint8_t, 4096> bytes{};
    const std::optional<std::size_t> size = caller.stream.read(bytes);
    if (!size || caller.reply) {
        return size == 0U;
    }
    caller.request.append(reinterpret_cast<const char*>(bytes.data()), *size);
    const Result<std::optional<HttpRequest>> request = read_http_request(caller.request);
    if (!request) {
        caller.reply = refusal("400 Bad Request", request.error().message);
    } else if (!*request) {
        return true;
    } else if (std::optional<std::string> opening = accept_web_socket(**request)) {
        pass_on(caller, **request, std::move(*opening));
        return false;
    } else {
        caller.reply = reply_from(page_, **request);
    }
    caller.request.clear();
    caller.deadline =
        now + options_.request_limit + std::chrono::seconds(caller.reply->body.size() / slowest_bytes_per_second);
    return true;
}

bool PageServer::write(Caller& caller, net::Time now) const {
    while (caller.reply) {
        auto& [head, body, keeps_alive] = *caller.reply;
        if (head.empty() && body.empty()) {
            const bool goes_on = keeps_alive;
            caller.reply.reset();
            caller.deadline = now + options_.request_limit;
            return goes_on;
        }
        const std::optional<std::size_t> size = caller.stream.write(bytes_of_text(head.empty() ? body : head));
        if (size.value_or(0) == 0) {
            return size.has_value();
        }
        if (head.empty()) {
            body.remove_prefix(*size);
        } else {
            head.erase(0, *size);
        }
    }
    return true;
}

void PageServer::pass_on(Caller& caller, const HttpRequest& request, std::string reply) {
    const os::IpAddress peer = caller.stream.remote().host;
    if (peer.is_loopback() && request.headers.contains("x-forwarded-for") &&
        !is_trusted_proxy(peer, options_.trusted_proxies) && !std::exchange(has_warned_of_proxy_, true)) {
        options_.log(LogLevel::warning, "a proxy on this machine brings players, who all seem to have its address; add "
                                        "--trusted-proxy " +
                                            os::to_string(peer));
    }
    sockets_.remove(caller.stream.native());
    const os::IpAddress client = client_of(request, peer, options_.trusted_proxies);
    const std::scoped_lock lock(arrivals_->mutex);
    if (arrivals_->waiting.size() < WebSocketArrivals::max_waiting) {
        arrivals_->waiting.push_back({std::move(caller.stream), client, std::move(reply)});
    }
}

} // namespace tactus::server
