#include "cli/format_scripts.h"

#include "cli/common/discovery.h"
#include "content/script/syntax/format.h"
#include "content/text/encode_text.h"
#include "content/text/source_text.h"
#include "os/files.h"

#include <fmt/format.h>

namespace tactus::cli {
namespace {

/// Whether its layout differs from the standard one. Its encoding and line ends are its own affair.
Result<bool> format_file(const std::filesystem::path& file, bool only_checks) {
    const std::string path = content::printable(file.string());
    const Result<std::string> bytes = os::read_file_contents(file, 16 * os::mebibyte);
    if (!bytes) {
        return Error{path + ": " + bytes.error().message};
    }
    if (!has_extension_among(file, {".tac"})) {
        return Error{path + ": this is not a script; expected a .tac file, or a folder"};
    }
    content::Diagnostics diagnostics;
    const std::optional<content::SourceText> source = content::decode_text(file.string(), *bytes, diagnostics);
    if (!source) {
        return to_error(diagnostics);
    }
    const Result<std::string> formatted = content::script::format_script(file, source->text());
    if (!formatted) {
        return formatted.error();
    }
    const bool differs = *formatted != source->text();
    if (differs && !only_checks) {
        if (const Result<void> written = os::write_file(file, content::encode_like(*bytes, *formatted)); !written) {
            return written.error();
        }
    }
    return differs;
}

} // namespace

Result<Outcome> format_scripts(const FormatOptions& options) {
    const Result<std::vector<std::filesystem::path>> files = find_files(options.paths, {".tac"});
    if (!files) {
        return files.error();
    }
    if (files->empty()) {
        return Error{"found no .tac file to format"};
    }
    Outcome outcome;
    std::vector<std::string> changed;
    std::string problems;
    std::size_t failed = 0;
    for (const std::filesystem::path& file : *files) {
        const Result<bool> differs = format_file(file, options.only_checks);
        if (!differs) {
            problems += differs.error().message + '\n';
            ++failed;
        } else if (*differs) {
            changed.push_back(file.string());
            outcome.text += fmt::format("{} {}\n", options.only_checks ? "would format" : "formatted",
                                        content::printable(file.string()));
        }
    }
    if (failed > 0) {
        return Error{fmt::format("{}{}{} could not be formatted, and did not change", outcome.text, problems,
                                 counted(failed, "file"))};
    }
    outcome.passed = !options.only_checks || changed.empty();
    outcome.text += fmt::format("{} of {} {}\n", changed.size(), counted(files->size(), "script"),
                                options.only_checks ? "would change" : "changed");
    outcome.json.add("ok", outcome.passed).add("files", files->size()).add("changed", Json::array(changed));
    return outcome;
}

} // namespace tactus::cli
