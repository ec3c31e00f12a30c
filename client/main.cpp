#include "client/app/run.h"

#include <csignal>
#include <cstdio>

namespace {

std::atomic<bool> interrupted = false;

void interrupt(int signal) {
    interrupted = true;
    std::signal(signal, SIG_DFL); // A second one ends the program at once.
}

} // namespace

int main(int argc, char** argv) {
    using namespace tactus::client;
    const auto options = parse_options({argv + std::min(argc, 1), argv + argc}, TACTUS_VERSION);
    if (!options) {
        std::fprintf(stderr, "%s\n", options.error().message.c_str());
        return static_cast<int>(ExitStatus::bad_input);
    }
    if (!options->answer.empty()) {
        std::fputs(options->answer.c_str(), stdout);
        return static_cast<int>(ExitStatus::success);
    }
    std::signal(SIGINT, interrupt);
    std::signal(SIGTERM, interrupt);
    return static_cast<int>(run(*options, interrupted));
}
