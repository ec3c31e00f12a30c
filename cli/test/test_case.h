#pragma once

#include "cli/test/coverage.h"

#include <filesystem>
#include <optional>
#include <string>

namespace tactus::cli {

struct TestCase {
    std::filesystem::path file;           ///< A scenario or a replay.
    std::filesystem::path game;           ///< In place of its own, if not empty.
    std::filesystem::path failure_replay; ///< Where a scenario that fails leaves one.
};

struct TestResult {
    std::filesystem::path file;
    std::optional<std::string> failure;
    double seconds = 0;
};

/// Anything that stops a test from running is its failure. `coverage` may be null.
TestResult run_test(const TestCase& test, Coverage* coverage);

/// JUnit XML, as CI servers read it.
std::string junit_report(std::span<const TestResult> results);

} // namespace tactus::cli
