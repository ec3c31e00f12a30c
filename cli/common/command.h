#pragma once

#include "base/result.h"
#include "cli/common/json.h"
#include "content/load/open.h"

#include <cstdint>
#include <string>
#include <string_view>

// A command is a function from its options to Result<Outcome>. An Error is bad usage or an unreadable file, and exits
// with 2. main.cpp prints the result; a command itself writes only logs and progress, to standard error.

namespace tactus::cli {

using content::open_game;

struct Outcome {
    bool passed = true;         ///< Otherwise a check failed, or a session was refused or lost: exit status 1.
    std::string text;           ///< For people, in whole lines.
    Json json = Json::object(); ///< In its place, with --json.
};

/// Writes a line to standard error. Threads may call it at once.
void print_note(std::string_view line);

/// Every line moved four columns to the right.
std::string indented(std::string_view text);

/// "1 tick", "2 ticks".
std::string counted(std::uint64_t count, std::string_view noun);

} // namespace tactus::cli
