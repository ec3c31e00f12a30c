#include "cli/test/test_command.h"

#include "cli/common/discovery.h"
#include "cli/scenario/scenario.h"
#include "cli/test/test_case.h"
#include "content/text/decimal.h"
#include "content/text/outputs.h"
#include "content/text/paths.h"
#include "content/text/unicode.h"

#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <future>
#include <set>
#include <system_error>
#include <thread>

namespace tactus::cli {
namespace {

struct Shard {
    std::size_t index = 0;
    std::size_t count = 1;
};

Result<Shard> parse_shard(std::string_view text) {
    if (text.empty()) {
        return Shard();
    }
    const std::size_t slash = text.find('/');
    const std::int64_t index = content::parse_integer(text.substr(0, slash)).value_or(0);
    const std::int64_t count = content::parse_integer(text.substr(slash + 1)).value_or(0);
    if (slash == std::string_view::npos || index < 1 || index > count) {
        return Error{fmt::format("--shard {}: expected I/N with I from 1 to N, such as 2/4", content::printable(text))};
    }
    return Shard{static_cast<std::size_t>(index - 1), static_cast<std::size_t>(count)};
}

/// Replays are named before sharding, so that shards can share a folder.
std::vector<TestCase> cases_of(const std::vector<std::filesystem::path>& files, Shard shard,
                               const TestOptions& options) {
    std::vector<TestCase> cases;
    std::set<std::string> names;
    for (std::size_t index = 0; index < files.size(); ++index) {
        std::string name = files[index].stem().string();
        for (int twin = 2; !names.insert(content::fold_case(name)).second; ++twin) {
            name = fmt::format("{}-{}", files[index].stem().string(), twin);
        }
        if (index % shard.count == shard.index) {
            cases.push_back(
                {files[index], options.game, std::filesystem::path(options.out) / name.append(replay_extension)});
        }
    }
    return cases;
}

std::vector<TestResult> run_all(const std::vector<TestCase>& cases, std::size_t jobs, Coverage* coverage) {
    std::vector<TestResult> results(cases.size());
    std::atomic<std::size_t> started = 0;
    std::atomic<std::size_t> finished = 0;
    const auto work = [&] {
        for (std::size_t index = started++; index < cases.size(); index = started++) {
            const TestResult& result = results[index] = run_test(cases[index], coverage);
            print_note(fmt::format("[{}/{}] {} {} ({:.2f} s)", ++finished, cases.size(),
                                   result.failure ? "FAIL" : "ok  ", content::printable(result.file.string()),
                                   result.seconds));
        }
    };
    std::vector<std::future<void>> helpers;
    try {
        while (helpers.size() + 1 < std::min(jobs, cases.size())) {
            helpers.push_back(std::async(std::launch::async, work));
        }
    } catch (const std::system_error&) { // Each thread's stack takes memory.
        print_note(fmt::format("could start only {}", counted(helpers.size() + 1, "job")));
    }
    work();
    for (std::future<void>& helper : helpers) {
        helper.get();
    }
    return results;
}

/// The replays that failures left in --out are no tests, unless they are asked for.
Result<std::vector<std::filesystem::path>> find_tests(const TestOptions& options) {
    Result<std::vector<std::filesystem::path>> files =
        find_files(options.paths, {replay_extension, Scenario::extension});
    if (!files) {
        return files;
    }
    const auto is_in_out = [&](const std::filesystem::path& file) { return content::is_inside(file, options.out); };
    const bool has_scenarios = !std::ranges::all_of(*files, is_replay);
    if (std::ranges::none_of(options.paths, is_in_out)) {
        std::erase_if(*files, [&](const std::filesystem::path& file) { return is_replay(file) && is_in_out(file); });
    }
    if (has_scenarios && std::ranges::any_of(*files, is_in_out)) {
        return Error{fmt::format("--out {}: that folder holds tests, which a failure's replay could replace; give "
                                 "another",
                                 content::printable(options.out))};
    }
    return files;
}

Outcome summary(const std::vector<TestResult>& results) {
    Outcome outcome;
    Json failures = Json::array();
    std::size_t failed = 0;
    for (const TestResult& result : results) {
        if (result.failure) {
            ++failed;
            outcome.text +=
                fmt::format("FAIL {}\n{}\n", content::printable(result.file.string()), indented(*result.failure));
            failures.push(Json::object().add("path", result.file.string()).add("message", *result.failure));
        }
    }
    outcome.passed = failed == 0;
    outcome.text += fmt::format("{} passed, {} failed\n", results.size() - failed, failed);
    outcome.json.add("passed", results.size() - failed).add("failed", failed).add("failures", failures);
    return outcome;
}

} // namespace

Result<Outcome> test(const TestOptions& options) {
    const Result<Shard> shard = parse_shard(options.shard);
    Result<std::vector<std::filesystem::path>> files = find_tests(options);
    if (!shard || !files) {
        return shard ? files.error() : shard.error();
    }
    std::vector<std::filesystem::path> inputs = *files;
    inputs.emplace_back(options.game);
    if (const Result<void> safe =
            content::check_outputs({{"--junit", options.junit, content::Output::Kind::junit}}, inputs);
        !safe) {
        return safe.error();
    }
    std::erase_if(*files, [&](const std::filesystem::path& file) {
        return file.generic_string().find(options.filter) == std::string::npos;
    });

    Coverage coverage;
    const std::vector<TestResult> results = run_all(
        cases_of(*files, *shard, options), options.jobs != 0 ? options.jobs : std::thread::hardware_concurrency(),
        options.coverage ? &coverage : nullptr);
    Outcome outcome = summary(results);
    if (files->empty()) {
        outcome.passed = false;
        print_note(options.filter.empty() ? "found no test; expected .scenario or .trp files"
                                          : fmt::format("found no test with '{}' in its path", options.filter));
    }
    if (options.coverage) {
        coverage.report(outcome);
    }
    if (!options.junit.empty()) {
        if (const Result<void> written = os::write_file(options.junit, junit_report(results)); !written) {
            std::fputs(outcome.text.c_str(), stderr);
            return written.error();
        }
    }
    return outcome;
}

} // namespace tactus::cli
