#pragma once

#include "record/reader.h"

#include <string_view>

namespace tactus::record {

/// A replay's world, at any of its ticks.
class Playback {
public:
    /// Starts at the first tick.
    static Result<Playback> open(const std::filesystem::path& path);

    /// Its art and sounds are null if it was recorded without them.
    const content::LoadedGame& game() const { return game_; }
    const Contents& contents() const { return reader_.contents(); }
    const std::filesystem::path& path() const { return reader_.path(); }
    Reader& reader() { return reader_; }

    /// A test's replay has no art. This takes it from the game's folder, if its types and walls are the same.
    Result<void> borrow_art();

    /// Its report is that of the last step, and is empty after a seek that lands on a keyframe.
    const sim::World& world() const { return world_; }
    bool at_end() const { return world_.tick >= contents().last_tick; }

    /// One tick on. It fails at the end, or at damage.
    Result<void> step();

    /// To any tick from Contents::first_tick to last_tick, by way of the nearest keyframe.
    Result<void> seek(std::uint64_t tick);

    /// The same, but it fails unless the world there is the one that was recorded.
    Result<void> seek_exactly(std::uint64_t tick);

    /// What the last step() was given.
    std::span<const sim::Input> inputs() const { return inputs_; }

    /// Whether the world has the hash that was recorded. If not, this engine plays the game differently.
    bool matches_recording() const;
    std::uint32_t recorded_hash() const { return recorded_hash_; }

    /// In a replay of views, whose they are, once it has left its first tick.
    std::uint16_t viewer() const { return viewer_; }

    /// The last name recorded for a seat, or nothing.
    std::string_view player_name(std::uint16_t seat) const;

private:
    Playback(Reader reader, content::LoadedGame game) : reader_(std::move(reader)), game_(std::move(game)) {}
    Result<void> load_keyframe(std::uint64_t tick);
    Result<void> load_view(std::uint64_t tick);

    Reader reader_;
    content::LoadedGame game_;
    sim::World world_;
    std::vector<sim::Input> inputs_;
    std::uint32_t recorded_hash_ = 0;
    std::uint16_t viewer_ = 0;
};

/// 16 hex digits.
std::string hash_text(std::uint64_t hash);

} // namespace tactus::record
