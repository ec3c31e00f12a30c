// The files that makers write. An input is one file, then any number of others, each after a line `--- path`.

#include "cli/inspect/assets.h"
#include "cli/scenario/runner.h"
#include "content/game/load.h"
#include "content/game/sound_file.h"
#include "content/import/image/aseprite/painter.h"
#include "content/import/map/read_map.h"
#include "content/import/sheet/read_sheet.h"
#include "content/pack/pack.h"
#include "content/save/parcel.h"
#include "content/save/save_codec.h"
#include "content/save/save_keeper.h"
#include "sim/save.h"
#include "sim/step.h"
#include "tests/fuzz/target.h"
#include "tests/support/aseprite.h"
#include "tests/support/files.h"

#include <algorithm>
#include <array>
#include <fstream>

namespace tactus::fuzz {
namespace {

namespace fs = std::filesystem;

/// `name.ending` or `folder/name.ending`, so that no input writes outside its copy, or takes a folder for a file.
bool is_plain(const fs::path& name) {
    return name.native().size() < 64 && name.has_extension() && name.is_relative() &&
           name.parent_path().native().find('.') == std::string::npos &&
           std::ranges::none_of(name.native(), [](char letter) { return letter < ' '; });
}

/// A copy of a game with an input's files written over it.
class Copy {
public:
    Copy(const fs::path& game, const fs::path& first_file, ByteSpan input) {
        fs::copy(test::source_dir() / game, path(), fs::copy_options::recursive);
        const std::vector<ByteSpan> parts = split(input);
        if (!parts[0].empty()) {
            files_.push_back(folder_.write("game" / first_file, text_of(parts[0])));
        }
        for (const ByteSpan part : std::span(parts).subspan(1)) {
            const std::string_view text = text_of(part);
            const std::size_t line_end = text.find('\n');
            if (line_end != std::string_view::npos && is_plain(text.substr(0, line_end))) {
                files_.push_back(folder_.write(fs::path("game") / text.substr(0, line_end), text.substr(line_end + 1)));
            }
        }
    }

    fs::path path() const { return folder_.path() / "game"; }

    /// The first that the input wrote.
    fs::path subject() const { return files_.empty() ? path() / "nothing" : files_[0]; }

private:
    test::TempDir folder_;
    std::vector<fs::path> files_;
};

const fs::path bare = "tests/fuzz/bare";
const fs::path rich = "tests/fuzz/rich";

/// So that every type's script runs.
void place_each_type(sim::Game& game, std::uint16_t level) {
    for (std::size_t type = 0; type < game.types.size(); ++type) {
        if (game.types[type].role == sim::Role::object) {
            game.levels[level].placements.push_back({.type = static_cast<std::uint16_t>(type),
                                                     .key = sim::placement_key("fuzz", game.types[type].name),
                                                     .position = {sim::Fixed::from_int(44), sim::Fixed::from_int(32)}});
        }
    }
}

/// Whatever loads must pack and unpack, and is played and drawn.
bool load_and_play(const fs::path& folder, const std::string& level = "") {
    content::Diagnostics diagnostics;
    const std::optional<content::LoadedGame> game = content::load_game(folder, {.level = level}, diagnostics);
    TACTUS_ASSERT(game.has_value() != diagnostics.has_errors());
    if (!game) {
        TACTUS_ASSERT(!diagnostics.text().empty());
        return false;
    }
    const Result<Bytes> pack = content::encode_pack(*game, {.compressed = false});
    Result<content::LoadedGame> unpacked = pack ? content::decode_pack(*pack) : pack.error();
    if (!unpacked) {
        fail("a game that loads cannot be packed and read back", unpacked.error().message);
    }
    sim::Game& logic = unpacked->logic;
    place_each_type(logic, game->first_level);
    if (!sim::prepare(logic)) {
        logic = game->logic;
    }
    return play_and_draw(std::move(*unpacked));
}

bool run_script(ByteSpan input) {
    return load_and_play(Copy(bare, "scripts/main.tac", input).path());
}

bool run_game(ByteSpan input) {
    return load_and_play(Copy(bare, "game.toml", input).path());
}

bool run_screens(ByteSpan input) {
    return load_and_play(Copy(rich, "screens/main.toml", input).path());
}

bool run_map(ByteSpan input) {
    const Copy copy(bare, "levels/map.tmx", input);
    content::Diagnostics diagnostics;
    if (!content::read_map(copy.subject(), diagnostics, copy.path())) {
        return false;
    }
    cli::inspect_asset(copy.subject(), diagnostics);
    return load_and_play(copy.path(), copy.subject());
}

bool run_sheet(ByteSpan input) {
    const Copy copy(bare, "sprites/sheet.json", input);
    content::Diagnostics diagnostics;
    if (!content::read_sheet(copy.subject(), diagnostics, copy.path())) {
        return false;
    }
    cli::inspect_asset(copy.subject(), diagnostics);
    const std::string name = copy.subject().lexically_relative(copy.path());
    const std::string script = "object Main {\n    sheet \"" + name + "\"\n    body { gravity 0.3 }\n}\n";
    std::ofstream(copy.path() / "scripts/main.tac") << script;
    return load_and_play(copy.path());
}

bool run_aseprite(ByteSpan input) {
    constexpr std::int64_t most_pixels = 1 << 20; // More are slow without being new.
    const Result<content::aseprite::Sprite> sprite = content::aseprite::read_sprite(input);
    if (sprite && std::int64_t{sprite->width} * sprite->height * std::ssize(sprite->frames) > most_pixels) {
        static_cast<void>(content::aseprite::Painter::create(*sprite, sprite->frames.size()));
        return false;
    }
    return sprite && run_sheet(input);
}

/// A file in each colour mode, with every kind of chunk and blend mode.
std::vector<Bytes> aseprite_seeds() {
    namespace ase = test::ase;
    std::vector<Bytes> seeds;
    for (const int pixel_bytes : {1, 2, 4}) {
        const std::string square = std::string("\1\2\3\xff\x80\x40\2\xc0\1\1\1\1\xfe\3\0\x7f", 16)
                                       .substr(0, static_cast<std::size_t>(pixel_bytes) * 4);
        std::string first = ase::chunk(4, ase::words({1}) + ase::bytes({0, 1, 9, 9, 9})) + ase::palette(1, "abcdefgh") +
                            ase::tileset(2, 2, square + square) + ase::layer({.flags = 9}) +
                            ase::layer({.type = 1, .opacity = 200}) + ase::layer({.type = 2, .level = 1}) +
                            ase::raw_cel({.width = 2, .height = 2}, square) +
                            ase::tilemap_cel({.layer = 2, .width = 2}, {1, 1 | ase::flip_diagonal}) +
                            ase::user_data("note") + ase::tag("walk", 0, 2, 2) + ase::tag("step", 1, 1, 0, 2) +
                            ase::slice("body", 3, {{0, 0, 0, 2, 2, 0, 0, 1, 1, 1, 2}});
        for (int mode = 1; mode <= 18; ++mode) {
            first += ase::layer({.mode = mode}) + ase::raw_cel({.layer = mode + 2, .width = 2, .height = 2}, square);
        }
        const std::string file = ase::file({4, 4, pixel_bytes * 8, pixel_bytes == 2 ? 1 : 3},
                                           {first, ase::linked_cel({.layer = 2, .z_index = -1}, 0),
                                            ase::cel({.layer = 3, .x = -1, .width = 2, .height = 2}, square)});
        seeds.emplace_back(file.begin(), file.end());
    }
    return seeds;
}

/// What passes must pass unchanged again, or a pack of it would be refused.
bool run_sound(ByteSpan input) {
    const Result<Bytes> clean = content::clean_sound(input);
    if (clean) {
        const Result<Bytes> again = content::clean_sound(*clean);
        TACTUS_ASSERT(again && *again == *clean);
        static_cast<void>(content::check_fits_decoded(*clean));
    }
    return static_cast<bool>(clean);
}

std::vector<Bytes> sound_seeds() {
    namespace ase = test::ase;
    const std::string frame = ase::bytes({0xff, 0xe3, 0x18, 0xc0}) + ase::zeros(68);
    const std::string mp3 = "ID3" + ase::bytes({3, 0, 0, 0, 0, 0, 1, 0}) + frame + frame + frame;
    const std::string flac = "fLaC" + ase::bytes({0, 0, 0, 34, 0x10, 0, 0x10, 0, 0, 0, 0, 0, 0, 0, 1, 0xf4, 0, 0xf0}) +
                             ase::zeros(20) +
                             ase::bytes({0x84, 0, 0, 1, 0, 0xff, 0xf8, 0xc4, 0x8, 0, 0x4, 0, 0, 0, 0xf8, 0x54});
    return {{mp3.begin(), mp3.end()}, {flac.begin(), flac.end()}};
}

bool run_scenario(ByteSpan input) {
    constexpr std::uint64_t ticks = 20;
    const Copy copy(rich, "tests/case.scenario", input);
    content::Diagnostics diagnostics;
    std::optional<cli::Scenario> scenario = cli::read_scenario(copy.subject(), diagnostics);
    if (!scenario) {
        return false;
    }
    const Result<cli::PreparedScenario> prepared = cli::prepare_scenario(std::move(*scenario), copy.path());
    if (!prepared) {
        return false;
    }
    sim::World world = sim::start_world(prepared->game.logic, prepared->game.first_level, prepared->scenario.seed);
    cli::ScenarioRunner runner(*prepared);
    for (std::vector<sim::Input> inputs; world.tick < ticks && !is_heavy(world) && runner.advance(world, inputs);
         inputs.clear()) {
        sim::step(world, prepared->game.logic, inputs);
    }
    return true;
}

/// What is read from a save must be what is read from it once it has been written again.
bool run_save(ByteSpan input) {
    static const GamePointer loaded = load(rich);
    const Result<content::SaveContents> save =
        content::read_save_text("save.json", std::string(text_of(input)), *loaded);
    if (!save) {
        return false;
    }
    const Result<content::SaveContents> again =
        content::read_save_text("save.json", content::save_text(save->document), *loaded);
    if (!again) {
        fail("a save that was written cannot be read", again.error().message);
    }
    const std::vector<sim::SavedCell> cells = content::cells_in_save(save->document, *loaded, {1});
    TACTUS_ASSERT(content::cells_in_save(again->document, *loaded, {1}) == cells);

    const sim::Game& game = loaded->logic;
    sim::World world = sim::start_world(game, loaded->first_level, 1);
    sim::step(world, game, std::array{sim::load_input(cells), sim::Input{.kind = sim::Input::Kind::join, .value = 1}});
    describe(world, game);
    content::SaveDocument document = save->document;
    const std::vector<sim::SavedCell> played = sim::saved_cells(world, game);
    for (const auto& [holder, own] : content::by_holder(played)) {
        document.apply({{holder, content::update_record(*loaded, holder, document.records[holder], own)}});
    }
    TACTUS_ASSERT(content::read_save_text("save.json", content::save_text(document), *loaded));
    return true;
}

const content::LoadedGame& carrying_game() {
    static const content::LoadedGame game = [] {
        content::LoadedGame loaded = *load(rich);
        loaded.settings.carried = {"coins", "title"};
        loaded.settings.carries_world = true;
        loaded.settings.carried_ranges = {{"coins", 0, 99}, {"camp", -5, 5}, {"best", 1, 9}};
        return loaded;
    }();
    return game;
}

std::vector<Bytes> parcel_seeds() {
    const content::LoadedGame& loaded = carrying_game();
    sim::World world = sim::start_world(loaded.logic, loaded.first_level, 1);
    sim::step(world, loaded.logic, std::array{sim::Input{.kind = sim::Input::Kind::join, .value = 1}});
    content::Parcel parcel{.has_world = true};
    for (const sim::SavedCell& cell : sim::saved_cells(world, loaded.logic)) {
        parcel.holders[{cell.owner, cell.key}].push_back(cell);
    }
    for (const sim::Birthplace& object : loaded.logic.saved_objects) {
        parcel.holders.try_emplace({sim::SavedCell::Owner::object, object.key});
    }
    return {content::encode_parcel(loaded.logic, parcel)};
}

/// What a room or a client accepts must be safe to play, and come out of a save as it went in.
bool run_parcel(ByteSpan input) {
    const content::LoadedGame& loaded = carrying_game();
    Result<content::Parcel> parcel = content::decode_parcel(loaded, input);
    if (!parcel) {
        return false;
    }
    content::hold_to_ranges(loaded, *parcel);
    TACTUS_ASSERT(content::decode_parcel(loaded, content::encode_parcel(loaded.logic, *parcel)).value().holders ==
                  parcel->holders);
    std::vector<sim::SavedCell> cells;
    for (const auto& [holder, own] : parcel->holders) {
        std::vector<sim::SavedCell> stored;
        content::read_record(loaded, holder, content::update_record(loaded, holder, {}, own, true), stored);
        TACTUS_ASSERT(holder.owner == sim::SavedCell::Owner::object || std::ranges::includes(stored, own));
        cells.insert(cells.end(), own.begin(), own.end());
    }
    sim::World world = sim::start_world(loaded.logic, loaded.first_level, 1);
    sim::step(world, loaded.logic,
              std::array{sim::load_input(cells), sim::Input{.kind = sim::Input::Kind::join, .value = 1}});
    describe(world, loaded.logic);
    return true;
}

constexpr std::array<Target, 10> file_table{{
    {"script", run_script},
    {"scenario", run_scenario},
    {"map", run_map},
    {"sheet", run_sheet},
    {"aseprite", run_aseprite, aseprite_seeds},
    {"sound", run_sound, sound_seeds},
    {"game", run_game},
    {"screens", run_screens},
    {"save", run_save},
    {"parcel", run_parcel, parcel_seeds},
}};

} // namespace

std::span<const Target> file_targets() {
    return file_table;
}

} // namespace tactus::fuzz
