#pragma once

#include "cli/common/command.h"

#include <vector>

namespace tactus::cli {

struct TestOptions {
    std::vector<std::string> paths;
    std::string game;   ///< In place of each test's own.
    std::string filter; ///< Text that a test's path must contain.
    std::string shard;  ///< "I/N", counting from 1.
    std::string junit;
    std::string out = "out/failures";
    std::uint32_t jobs = 0; ///< 0 is one for each core.
    bool coverage = false;
};

/// Runs scenarios and replays. Finding none fails as a check.
Result<Outcome> test(const TestOptions& options);

} // namespace tactus::cli
