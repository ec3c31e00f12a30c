#include "cli/common/command.h"

#include <cstdio>

namespace tactus::cli {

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
