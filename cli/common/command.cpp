#include "cli/common/command.h"

#include <csignal>
#include <cstdio>

namespace tactus::cli {
namespace {

volatile std::sig_atomic_t has_interrupt = 0;

} // namespace

void catch_interrupt() {
    std::signal(SIGINT, [](int) {
        has_interrupt = 1;
        std::signal(SIGINT, SIG_DFL);
    });
}

bool was_interrupted() {
    return has_interrupt != 0;
}

void print_note(std::string_view line) {
    const std::string whole = std::string(line) + '\n';
    std::fwrite(whole.data(), 1, whole.size(), stderr);
}

std::string indented(std::string_view text) {
    constexpr std::string_view margin = "    ";
    std::string lines(margin);
    for (const char byte : text) {
        lines.append(1, byte).append(byte == '\n' ? margin : "");
    }
    return lines;
}

std::string counted(std::uint64_t count, std::string_view noun) {
    return std::to_string(count) + ' ' + std::string(noun) + (count == 1 ? "" : "s");
}

} // namespace tactus::cli
