#include "content/text/outputs.h"

#include "content/text/diagnostics.h"
#include "content/text/paths.h"
#include "os/streams.h"

#include <fmt/format.h>

#include <fstream>
#include <string_view>

namespace tactus::content {
namespace {

namespace fs = std::filesystem;

struct KindMatch {
    bool fits = false;
    std::string_view noun;
};

KindMatch match_kind(Output::Kind kind, std::string_view start) {
    const auto has = [&](std::string_view text) { return start.find(text) != std::string_view::npos; };
    switch (kind) {
    case Output::Kind::pack:
        return {start.starts_with("TACTUSPK"), "a pack"};
    case Output::Kind::replay:
        return {start.starts_with("\x89TRP\r\n\x1a\n"), "a replay"};
    case Output::Kind::scenario:
        return {(start.starts_with("game ") || start.starts_with("level ") || start.starts_with("seed ")) &&
                    has("\nplayers 0\n"),
                "an exported scenario"};
    case Output::Kind::trace:
        return {start.starts_with(R"({"tick":)") && has(R"(,"hash":")"), "a trace"};
    case Output::Kind::junit:
        return {start.starts_with('<') && has("<testsuite"), "a JUnit report"};
    case Output::Kind::graph:
        return {start.starts_with("digraph \"") && has("\"(start)\""), "a graph of states"};
    case Output::Kind::stacks:
        return {start.starts_with("tick;"), "a profile"};
    case Output::Kind::image:
        return {start.starts_with("\x89PNG\r\n\x1a\n"), "a PNG image"};
    case Output::Kind::video: // GIF, Matroska and WebM, MP4 and QuickTime.
        return {start.starts_with("GIF8") || start.starts_with("\x1a\x45\xdf\xa3") || start.find("ftyp") == 4,
                "a video"};
    case Output::Kind::kept:
        break;
    }
    return {true, {}};
}

std::string first_bytes(const fs::path& file) {
    std::string bytes(8192, '\0');
    std::ifstream stream(file, std::ios::binary);
    stream.read(bytes.data(), std::ssize(bytes));
    bytes.resize(static_cast<std::size_t>(stream.gcount()));
    return bytes;
}

/// Where writing to `path` would land, even through a link to a file that is not there yet.
fs::path destination_of(const fs::path& path) {
    constexpr int max_links = 40;
    std::error_code ignored;
    fs::path place = fs::absolute(path, ignored);
    for (int links = 0; links < max_links && fs::is_symlink(place, ignored); ++links) {
        place = place.parent_path() / fs::read_symlink(place, ignored);
    }
    const fs::path real = fs::weakly_canonical(place, ignored);
    return real.empty() ? place : real;
}

bool is_one_file(const fs::path& a, const fs::path& b) {
    std::error_code ignored;
    return !a.empty() && !b.empty() && (fs::equivalent(a, b, ignored) || destination_of(a) == destination_of(b));
}

/// Images are the only kind that games are made of and programs write. Screenshots go beside game.toml, or in out/.
bool is_art_of(const Output& output, const fs::path& game) {
    const bool is_picture = output.kind == Output::Kind::image || output.kind == Output::Kind::video;
    return is_picture && !game.empty() && is_inside(output.path, game) && !is_inside(output.path, game / "out") &&
           !is_one_file(destination_of(output.path).parent_path(), game);
}

/// Empty if there is nothing against writing it.
std::string objection_to(const Output& output, const std::vector<Output>& outputs,
                         const std::vector<fs::path>& inputs) {
    std::error_code ignored;
    const fs::file_status status = fs::status(output.path, ignored);
    if (output.path.empty() || fs::is_other(status)) {
        return {};
    }
    for (const fs::path& input : inputs) {
        if (is_one_file(output.path, input)) {
            return "this command reads that file";
        }
        if (is_art_of(output, input)) {
            return "that file is among the game's art";
        }
    }
    for (const Output& other : outputs) {
        if (&other != &output && is_one_file(output.path, other.path)) {
            return other.flag + " names that file too";
        }
    }
    if (!fs::is_regular_file(status) || fs::is_empty(output.path, ignored) || os::stream_to(output.path)) {
        return {};
    }
    const KindMatch match = match_kind(output.kind, first_bytes(output.path));
    return match.fits ? "" : fmt::format("that file is not {}", match.noun);
}

} // namespace

Result<void> check_outputs(const std::vector<Output>& outputs, const std::vector<fs::path>& inputs) {
    for (const Output& output : outputs) {
        if (const std::string objection = objection_to(output, outputs, inputs); !objection.empty()) {
            return Error{fmt::format("{} {}: {}, so nothing is written; give another name", output.flag,
                                     printable(output.path.string()), objection)};
        }
    }
    return {};
}

} // namespace tactus::content
