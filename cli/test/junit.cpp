#include "cli/common/discovery.h"
#include "cli/test/test_case.h"
#include "content/text/diagnostics.h"

#include <fmt/format.h>
#include <pugixml.hpp>

#include <sstream>

namespace tactus::cli {
namespace {

/// XML cannot hold control characters or broken UTF-8, even escaped.
std::string printable_lines(const std::string& text) {
    std::string lines;
    std::istringstream stream(text);
    for (std::string line; std::getline(stream, line);) {
        lines += (lines.empty() ? "" : "\n") + content::printable(line);
    }
    return lines;
}

void set(pugi::xml_node node, const char* name, const std::string& value) {
    node.append_attribute(name).set_value(value.c_str());
}

} // namespace

std::string junit_report(std::span<const TestResult> results) {
    pugi::xml_document document;
    pugi::xml_node suites = document.append_child("testsuites");
    pugi::xml_node suite = suites.append_child("testsuite");
    std::size_t failures = 0;
    double seconds = 0;
    for (const TestResult& result : results) {
        pugi::xml_node test = suite.append_child("testcase");
        set(test, "name", content::printable(result.file.generic_string()));
        set(test, "classname", is_replay(result.file) ? "replay" : "scenario");
        set(test, "time", fmt::format("{:.3f}", result.seconds));
        seconds += result.seconds;
        if (result.failure) {
            ++failures;
            const std::string text = printable_lines(*result.failure);
            pugi::xml_node failure = test.append_child("failure");
            set(failure, "message", text.substr(0, text.find('\n')));
            failure.text().set(text.c_str());
        }
    }
    for (const pugi::xml_node node : {suites, suite}) {
        set(node, "name", "tactus");
        set(node, "tests", std::to_string(results.size()));
        set(node, "failures", std::to_string(failures));
        set(node, "errors", "0");
        set(node, "time", fmt::format("{:.3f}", seconds));
    }
    std::ostringstream text;
    document.save(text, "  ");
    return text.str();
}

} // namespace tactus::cli
