#include "cli/inspect.h"

#include "cli/inspect_assets.h"
#include "content/pack/pack.h"
#include "content/text/files.h"
#include "record/playback.h"

#include <fmt/core.h>

#include <array>
#include <cstdio>
#include <fstream>

namespace tactus::cli {
namespace {

void add_line(Outcome& outcome, std::string_view label, std::string_view value) {
    outcome.text += fmt::format("  {:<10} {}\n", label, content::printable(value));
}

template <typename Things, typename Name>
void add_names(Outcome& outcome, std::string_view label, const Things& things, Name name_of) {
    Json names = Json::array();
    std::string text;
    for (const auto& thing : things) {
        names.push(name_of(thing));
        text += (text.empty() ? "" : ", ") + name_of(thing);
    }
    outcome.json.add(label, names);
    add_line(outcome, label, text.empty() ? "none" : text);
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
    add_line(outcome, "plays",
             fmt::format("{} ticks a second, up to {}, rules {}", logic.tick_rate, counted(logic.max_players, "player"),
                         logic.rules));
    add_line(outcome, "logic", digest);
    add_line(outcome, "starts on", level);
    const auto named = [](const auto& thing) { return thing.name; };
    const auto itself = [](const std::string& name) { return name; };
    add_names(outcome, "levels", logic.levels, named);
    add_names(outcome, "types", logic.types, named);
    add_names(outcome, "buttons", logic.buttons, itself);
    Json features = Json::array();
    for (const std::string& feature : content::needed_features(logic)) {
        features.push(feature);
    }
    outcome.json.add("features", features);
}

Result<Outcome> inspect_pack(const std::filesystem::path& file) {
    const Result<std::vector<std::uint8_t>> bytes = content::read_file(file, content::max_pack_bytes);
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
        .add("seed", contents.seed)
        .add("tests", contents.game_folder.empty() ? Json() : Json(contents.game_folder.string()));
    add_line(outcome, "ticks",
             fmt::format("{} to {} ({}:{:02}), with {}{}", contents.first_tick, contents.last_tick, seconds / 60,
                         seconds % 60, counted(contents.keyframes.size(), "keyframe"),
                         contents.is_truncated ? "; cut short" : ""));
    add_line(outcome, "seed", std::to_string(contents.seed));
    if (!contents.game_folder.empty()) {
        add_line(outcome, "tests", contents.game_folder.string());
    }
    add_names(outcome, "players", contents.names, [](const record::Contents::Name& name) { return name.name; });
    add_game(outcome, playback->game());
    return outcome;
}

Result<Outcome> inspect_map_or_sheet(const std::filesystem::path& file, bool as_json) {
    content::Diagnostics diagnostics;
    std::optional<std::string> text = inspect_asset(file, as_json, diagnostics);
    if (!text) {
        return to_error(diagnostics);
    }
    std::fputs(diagnostics.text().c_str(), stderr);
    if (!as_json) {
        return Outcome{.text = std::move(*text)};
    }
    text->pop_back();
    return Outcome{.json = Json::verbatim(std::move(*text))};
}

} // namespace

Result<Outcome> inspect(const InspectOptions& options) {
    const std::filesystem::path file = options.file;
    std::array<std::uint8_t, 8> start{};
    if (std::error_code ignored; std::filesystem::is_regular_file(file, ignored)) {
        std::ifstream(file, std::ios::binary).read(reinterpret_cast<char*>(start.data()), start.size());
    }
    if (record::looks_like_replay(start) || file.extension() == ".trp") {
        return inspect_replay(file);
    }
    if (content::looks_like_pack(start) || file.extension() == ".tpk") {
        return inspect_pack(file);
    }
    return inspect_map_or_sheet(file, options.as_json);
}

} // namespace tactus::cli
