#include "bench/serve/server_process.h"

#include "bench/serve/cores.h"

#include <fcntl.h>
#include <httplib.h>
#include <spawn.h>
#include <sys/wait.h>

#include <csignal>
#include <fstream>
#include <sstream>

namespace tactus::bench {
namespace {

using namespace std::chrono_literals;

std::string text_of(const std::filesystem::path& file) {
    std::ostringstream text;
    text << std::ifstream(file).rdbuf();
    return text.str();
}

std::optional<int> number_after(const std::string& label, const std::string& text) {
    const std::size_t at = text.find(label);
    return at == std::string::npos ? std::nullopt : std::optional(std::stoi(text.substr(at + label.size())));
}

} // namespace

ServerProcess::ServerProcess(std::vector<std::string> arguments) {
    std::string folder = std::filesystem::temp_directory_path() / "bench-serve-XXXXXX";
    const bool is_made = mkdtemp(folder.data()) != nullptr;
    TACTUS_ASSERT(is_made);
    folder_ = folder;

    // It stops by itself, should this program die.
    arguments.insert(arguments.begin(), {SERVER_PROGRAM, "--port", "0", "--metrics-port", "0", "--seconds", "60"});
    std::vector<char*> argv;
    argv.reserve(arguments.size() + 1);
    for (std::string& argument : arguments) {
        argv.push_back(argument.data());
    }
    argv.push_back(nullptr);
    std::string state_home = "XDG_STATE_HOME=" + folder;
    std::array<char*, 2> environment{state_home.data(), nullptr};

    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    posix_spawn_file_actions_addopen(&files, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_addopen(&files, STDOUT_FILENO, (folder_ / "log").c_str(), O_WRONLY | O_CREAT, 0600);
    posix_spawn_file_actions_adddup2(&files, STDOUT_FILENO, STDERR_FILENO);
    {
        const ServersCore pinned;
        const int failed = posix_spawn(&id_, SERVER_PROGRAM, &files, nullptr, argv.data(), environment.data());
        TACTUS_ASSERT(failed == 0);
    }
    posix_spawn_file_actions_destroy(&files);
    port_ = wait_for_port("listening on 127.0.0.1:");
    metrics_port_ = wait_for_port("metrics on http://127.0.0.1:");
}

ServerProcess::~ServerProcess() {
    kill(id_, SIGTERM);
    waitpid(id_, nullptr, 0);
    std::error_code ignored;
    std::filesystem::remove_all(folder_, ignored);
}

std::uint16_t ServerProcess::wait_for_port(const std::string& announcement) const {
    for (const net::Time end = net::steady_now() + 10s; net::steady_now() < end; std::this_thread::sleep_for(10ms)) {
        if (const std::optional<int> port = number_after(announcement, text_of(folder_ / "log"))) {
            return static_cast<std::uint16_t>(*port);
        }
    }
    std::fputs(text_of(folder_ / "log").c_str(), stderr);
    assertion_failed("the server to start", __FILE__, __LINE__);
}

net::Time ServerProcess::cpu_time() const {
    clockid_t clock{};
    const int failed = clock_getcpuclockid(id_, &clock);
    TACTUS_ASSERT(failed == 0);
    return bench::cpu_time(clock);
}

double ServerProcess::peak_mebibytes() const {
    return number_after("VmHWM:", text_of("/proc/" + std::to_string(id_) + "/status")).value() / 1024.0;
}

std::map<std::string, double> ServerProcess::metrics() const {
    const httplib::Result reply = httplib::Client("127.0.0.1", metrics_port_).Get("/metrics");
    TACTUS_ASSERT(reply != nullptr);
    std::map<std::string, double> values;
    std::istringstream lines(reply->body);
    for (std::string line; std::getline(lines, line);) {
        if (const std::size_t space = line.rfind(' '); line.starts_with("tactus_")) {
            values[line.substr(0, space)] = std::stod(line.substr(space));
        }
    }
    return values;
}

} // namespace tactus::bench
