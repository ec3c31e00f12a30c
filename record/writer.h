#pragma once

#include "base/result.h"
#include "content/game/loaded_game.h"
#include "sim/world.h"

#include <filesystem>
#include <memory>
#include <span>
#include <string_view>

namespace tactus::record {

struct WriterOptions {
    bool with_art = true; ///< And sound.
    bool compressed = true;
    /// A live recording is a new file that grows in place, and plays whatever becomes of the process. Any other takes
    /// the place of `path` only when it is finished.
    bool is_live = true;
    std::uint64_t keyframe_ticks = 0;   ///< 0 is every 15 seconds of play.
    std::filesystem::path game_folder;  ///< For a test, the game that it tests. Stored relative to the replay.
    std::span<const std::uint8_t> pack; ///< The game, if the caller has packed it already.
    std::filesystem::path level_file;   ///< The map that it starts on, if the game may lack it. Stored relative too.
    /// The match was edited or rewound before its first world. An edit among its inputs marks the file by itself.
    bool is_edited = false;
};

/// Appends a match to a `.trp` file, about once a second of play, in constant memory. Errors read `path: reason`. After
/// one, such as a full disk, the recording is over, and every call gives the same error.
class Writer {
public:
    /// Records from `world` on. At tick 0, that is what start_world() gives for `game.first_level`.
    static Result<Writer> start(const std::filesystem::path& path, const content::LoadedGame& game,
                                const sim::State& world, const WriterOptions& options = {});

    /// The same in steps, for a cut that keeps the inputs that led up to it: create(), append_past() for each tick from
    /// 0, then begin().
    static Result<Writer> create(const std::filesystem::path& path, const content::LoadedGame& game, std::uint64_t seed,
                                 const WriterOptions& options);
    Result<void> append_past(std::span<const sim::Input> inputs);
    Result<void> begin(const sim::State& world, const sim::Game& game);

    Writer(Writer&& other) noexcept;
    Writer& operator=(Writer&& other) noexcept;
    /// Without finish(), a live recording keeps every tick and reads as cut short; any other is discarded.
    ~Writer();

    /// Call after every step(), with what it was given.
    Result<void> append(const sim::State& world, const sim::Game& game, std::span<const sim::Input> inputs);

    /// The same, for a caller that has sim::hash(world, game) already.
    Result<void> append(const sim::State& world, const sim::Game& game, std::span<const sim::Input> inputs,
                        std::uint64_t hash);

    /// The same for a caller that no longer has the world. It writes no keyframe, so use append() where one is due.
    Result<void> append_step(std::span<const sim::Input> inputs, std::uint64_t hash);

    /// For a replay of views, after create() and in place of all the above: each tick's encode_view(), in order.
    Result<void> append_view(std::span<const std::uint8_t> view, const sim::Game& game, std::uint64_t tick);
    Result<void> finish_views(const sim::Game& game);

    /// Text for whoever reads the replay, of which the last mebibyte is kept.
    Result<void> attach_log(std::string_view text);

    /// What to call a seat's player from now on. It is only ever shown.
    Result<void> name_player(std::uint16_t seat, std::string_view name);

    /// Writes out the ticks that are waiting: for when a room goes idle.
    Result<void> flush();

    /// Ends the file with `world`, which is the last one appended.
    Result<void> finish(const sim::State& world, const sim::Game& game);

    const std::filesystem::path& path() const;
    std::uint64_t bytes_written() const;

private:
    struct Recording;
    explicit Writer(std::unique_ptr<Recording> recording);

    std::unique_ptr<Recording> recording_;
};

} // namespace tactus::record
