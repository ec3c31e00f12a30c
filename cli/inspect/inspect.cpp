#include "cli/inspect/inspect.h"

#include "cli/common/discovery.h"
#include "cli/inspect/assets.h"
#include "content/game/identity.h"
#include "content/game/names.h"
#include "content/import/map/read_map.h"
#include "content/import/sheet/read_sheet.h"
#include "content/import/tree/tree.h"
#include "content/pack/pack.h"
#include "content/text/paths.h"
#include "os/files.h"
#include "record/playback.h"

#include <fmt/format.h>

#include <array>
#include <cstdio>
#include <fstream>

namespace tactus::cli {
namespace {

void add_line(Outcome& outcome, std::string_view label, std::string_view value) {
    outcome.text += fmt::format("  {:<10} {}\n", label, content::printable(value));
}

void add_names(Outcome& outcome, std::string_view label, const auto& things) {
    const content::Names names = content::names_of(things);
    outcome.json.add(label, Json::array(names));
    add_line(outcome, label, names.empty() ? "none" : joined(names));
}

void add_game(Outcome& outcome, const content::LoadedGame& game) {
    const sim::Game& logic = game.logic;
    const std::string digest = content::to_hex(content::logic_digest(logic));
    const std::string& level = logic.levels[game.first_level].name;
    outcome.json.add("name", logic.name)
        .add("rules", logic.rules)
        .add("tick_rate", logic.tick_rate)
        .add("max_players", logic.max_players)
        .add("logic_digest", digest)
        .add("has_art", game.art != nullptr)
        .add("level", level);
    add_line(outcome, "game",
             fmt::format("{}, {} art and sound", logic.name, game.art != nullptr ? "with" : "without"));
    const content::Identity& identity = content::identity_of(game);
    outcome.json.add("game_version", identity.version).add("author", identity.author);
    for (const auto& [label, value] : {std::pair("version", identity.version), std::pair("author", identity.author)}) {
        if (!value.empty()) {
            add_line(outcome, label, value);
        }
    }
    add_line(outcome, "plays",
             fmt::format("{} ticks a second, up to {}, rules {}", logic.tick_rate, counted(logic.max_players, "player"),
                         logic.rules));
    add_line(outcome, "logic", digest);
    add_line(outcome, "starts on", level);
    add_names(outcome, "levels", logic.levels);
    add_names(outcome, "types", logic.types);
    add_names(outcome, "buttons", logic.buttons);
    outcome.json.add("features", Json::array(content::needed_features(logic)));
}

Result<Outcome> inspect_pack(const std::filesystem::path& file) {
    const Result<std::vector<std::uint8_t>> bytes = os::read_file(file, content::max_pack_bytes);
    if (!bytes) {
        return bytes.error();
    }
    const Result<content::LoadedGame> game = content::decode_pack(*bytes);
    const Result<content::PackSummary> summary = content::summarize_pack(*bytes);
    if (!game || !summary) {
        return Error{file.string() + ": " + (game ? summary.error() : game.error()).message};
    }
    Outcome outcome{.text = fmt::format("{}: a pack of {}\n", file.string(), counted(bytes->size(), "byte"))};
    outcome.json.add("kind", "pack").add("bytes", bytes->size());
    add_game(outcome, *game);
    Json sections = Json::array();
    for (const content::PackSummary::Section& section : summary->sections) {
        sections.push(Json::object()
                          .add("name", section.name)
                          .add("bytes", section.bytes)
                          .add("stored_bytes", section.stored_bytes)
                          .add("digest", content::to_hex(section.digest)));
        add_line(
            outcome, "section",
            fmt::format("{}: {}, stored in {}", section.name, counted(section.bytes, "byte"), section.stored_bytes));
    }
    outcome.json.add("sections", sections);
    return outcome;
}

Result<Outcome> inspect_replay(const std::filesystem::path& file) {
    Result<record::Playback> playback = record::Playback::open(file);
    if (!playback) {
        return playback.error();
    }
    if (const Result<void> whole = playback->reader().check(); !whole) {
        return whole.error();
    }
    const record::Contents& contents = playback->contents();
    const std::uint64_t ticks = contents.last_tick - contents.first_tick;
    const std::uint64_t seconds = ticks / playback->game().logic.tick_rate;
    Outcome outcome{.text = fmt::format("{}: a replay of {}, {} of them its game\n", file.string(),
                                        counted(contents.file_bytes, "byte"), contents.pack_bytes)};
    outcome.json.add("kind", "replay")
        .add("version", contents.version)
        .add("bytes", contents.file_bytes)
        .add("pack_bytes", contents.pack_bytes)
        .add("ticks", ticks)
        .add("first_tick", contents.first_tick)
        .add("last_tick", contents.last_tick)
        .add("keyframes", contents.keyframes.size())
        .add("truncated", contents.is_truncated)
        .add("edited", contents.edited_at.has_value())
        .add("seed", contents.seed)
        .add("tests", contents.game_folder.empty() ? Json() : Json(contents.game_folder.string()));
    add_line(outcome, "ticks",
             fmt::format("{} to {} ({}:{:02}), with {}{}", contents.first_tick, contents.last_tick, seconds / 60,
                         seconds % 60, counted(contents.keyframes.size(), "keyframe"),
                         contents.is_truncated ? "; cut short" : ""));
    if (contents.edited_at) {
        add_line(outcome, "edited", fmt::format("at tick {}, in the inspector", *contents.edited_at));
    }
    add_line(outcome, "seed", std::to_string(contents.seed));
    if (!contents.game_folder.empty()) {
        add_line(outcome, "tests", contents.game_folder.string());
    }
    const Result<std::string> log = playback->reader().read_log();
    outcome.json.add("has_log", log && !log->empty());
    if (log && !log->empty()) {
        add_line(outcome, "log", counted(log->size(), "byte") + ", which `tactus replay log` prints");
    }
    add_names(outcome, "players", contents.names);
    add_game(outcome, playback->game());
    return outcome;
}

} // namespace

std::optional<Outcome> inspect_asset(const std::filesystem::path& path, content::Diagnostics& diagnostics) {
    using content::tree::Content;
    if (is_game_folder(path) || path.filename() == "game.toml") {
        diagnostics.error({path.string()}, "this is a game, not one of its files; run 'tactus check' on its folder");
        return std::nullopt;
    }
    if (content::extension_of(path) == ".tac") {
        diagnostics.error({path.string()},
                          "this is a script; run 'tactus check' or 'tactus graph' on its game's folder");
        return std::nullopt;
    }
    if (!content::is_sheet_by_kind(path)) {
        const std::unique_ptr<content::tree::Tree> file = content::tree::read(path, diagnostics);
        if (!file || !expect_content(file->root(), {Content::tiled_map, Content::ldtk_project, Content::sheet})) {
            return std::nullopt;
        }
        if (content_of(file->root()) != Content::sheet) {
            const std::optional<content::map::Map> map = content::read_map(*file);
            return map ? std::optional(inspect_map(*map)) : std::nullopt;
        }
    }
    const std::optional<content::sheet::Sheet> sheet = content::read_sheet(path, diagnostics);
    // A game decodes the image too, and finds it damaged.
    if (const Result<content::Pixels> pixels = sheet ? load_pixels(sheet->image) : content::Pixels{}; !pixels) {
        diagnostics.error(sheet->image.where, pixels.error().message);
        return std::nullopt;
    }
    return sheet ? std::optional(inspect_sheet(*sheet)) : std::nullopt;
}

Result<Outcome> inspect(const InspectOptions& options) {
    const std::filesystem::path file = options.file;
    std::array<std::uint8_t, 8> start{};
    if (std::error_code ignored; std::filesystem::is_regular_file(file, ignored)) {
        std::ifstream(file, std::ios::binary).read(reinterpret_cast<char*>(start.data()), start.size());
    }
    if (record::looks_like_replay(start) || content::extension_of(file) == ".trp") {
        return inspect_replay(file);
    }
    if (content::looks_like_pack(start) || content::extension_of(file) == ".tpk") {
        return inspect_pack(file);
    }
    content::Diagnostics diagnostics;
    std::optional<Outcome> outcome = inspect_asset(file, diagnostics);
    if (!outcome) {
        return to_error(diagnostics);
    }
    std::fputs(diagnostics.text().c_str(), stderr);
    return std::move(*outcome);
}

} // namespace tactus::cli
