#pragma once

#include "base/result.h"
#include "content/game/loaded_game.h"
#include "sim/world.h"

#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace tactus::record {

/// What a replay holds, as far as can be told without unpacking it.
struct Contents {
    struct Name {
        std::uint64_t tick = 0;
        std::uint16_t seat = 0;
        std::string name;
    };

    std::uint32_t version = 0;
    std::vector<std::string> features;
    std::uint64_t seed = 0;
    std::uint64_t keyframe_ticks = 0;
    std::filesystem::path game_folder; ///< For a test, the game that it tests; otherwise empty.
    std::filesystem::path level_file;  ///< The map that it starts on, if that was given as a file.

    std::uint64_t first_tick = 0; ///< Of the first world. Above 0 in a cut.
    std::uint64_t last_tick = 0;
    bool has_past = true;                   ///< It has the inputs from tick 0 on, so it can be played on another game.
    std::vector<std::uint64_t> keyframes;   ///< Their ticks, ascending from `first_tick`.
    std::vector<Name> names;                ///< In order of tick.
    bool has_views = false;                 ///< In place of inputs: see views.h.
    std::optional<std::uint64_t> edited_at; ///< The tick by which a maker had edited or rewound the match.

    bool is_truncated = false;   ///< The recording never finished. All up to `last_tick` is whole.
    std::optional<Error> damage; ///< What stops it from being read past `last_tick`.
    std::uint64_t file_bytes = 0;
    std::uint64_t pack_bytes = 0;
};

/// One step() as it was recorded.
struct RecordedStep {
    std::span<const sim::Input> inputs; ///< Valid until the reader reads another step.
    std::uint32_t hash = 0;             ///< The low half of the resulting world's; 0 before `first_tick`.
};

struct Keyframe {
    sim::World world;
    std::uint64_t hash = 0; ///< As recorded.
};

/// Whether bytes start as a replay does. Eight are enough.
bool looks_like_replay(std::span<const std::uint8_t> bytes);

/// Reads the parts of a `.trp` file on demand, and checks each. Errors read `path: reason`.
class Reader {
public:
    static Result<Reader> open(const std::filesystem::path& path);

    Reader(Reader&& other) noexcept;
    Reader& operator=(Reader&& other) noexcept;
    ~Reader();

    const std::filesystem::path& path() const;
    const Contents& contents() const;

    Result<content::LoadedGame> read_game();

    /// The log that a shipped game puts in a report; empty in any other replay. It is not checked to be text.
    Result<std::string> read_log();

    /// The step from `tick` to the next. Reading them in order is quickest.
    Result<RecordedStep> read_step(std::uint64_t tick);

    /// In a replay of views, that of any tick but the first, for decode_view(). Valid until the reader reads another.
    Result<std::span<const std::uint8_t>> read_view(std::uint64_t tick);

    /// `tick` is one of Contents::keyframes, and `game` is from read_game().
    Result<Keyframe> read_keyframe(std::uint64_t tick, const sim::Game& game);

    /// Checks every byte of the file, and says where the first damage is.
    Result<void> check();

private:
    struct File;
    explicit Reader(std::unique_ptr<File> file);

    std::unique_ptr<File> file_;
};

} // namespace tactus::record
