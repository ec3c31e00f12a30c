#pragma once

#include "base/result.h"
#include "content/game/loaded_game.h"
#include "net/session/client_session.h"
#include "record/views.h"

#include <deque>

namespace tactus::record {
class Writer;
} // namespace tactus::record

namespace tactus::client {

/// Remembers the last minutes of a match, in bounded memory, so that they can be saved after something has happened.
class RecentPlay {
public:
    static constexpr std::uint64_t clip_seconds = 30;
    static constexpr std::uint64_t kept_seconds = 180;
    /// Past this it keeps less, but always a clip's worth.
    static constexpr std::size_t max_bytes = std::size_t{32} << 20U;

    struct SaveOptions {
        bool is_clip = false; ///< Exactly the last `clip_seconds`, and not all that there is.
        /// It takes no step and writes as it goes, so the file reads as cut short, and is of use even if this fails.
        bool is_after_crash = false;
        std::string log;
    };

    /// Forgets all that came before.
    void restart(std::shared_ptr<const content::LoadedGame> game, const sim::State& world);
    /// Call after every step(), with what it was given.
    void append(const sim::State& world, std::span<const sim::Input> inputs);
    /// By seat. A seat keeps its last name once it is free.
    void name_players(std::span<const net::PlayerInfo> players);

    bool is_edited = false; ///< Or rewound, which a clip then says.

    bool has_begun() const { return game_ != nullptr; }
    const std::shared_ptr<const content::LoadedGame>& game() const { return game_; }

    // These need it to have begun, and a tick that is kept.
    std::uint64_t first_tick() const { return stretches_.front().tick; }
    std::uint64_t last_tick() const { return stretches_.back().tick + stretches_.back().steps.size(); }
    Result<sim::World> world_at(std::uint64_t tick) const { return world_after(steps_before(tick)); }
    /// Those of the step from `tick` to the next.
    std::span<const sim::Input> inputs_from(std::uint64_t tick) const;
    /// Forgets all that came after.
    void rewind(std::uint64_t tick);

    /// Of a server's match that this machine sees only a part of, and so cannot replay.
    std::optional<std::uint64_t> unrecorded_tick;
    /// What it has shown of such a match, which is then what a clip holds.
    record::RecentViews views{clip_seconds};
    const std::vector<std::string>& names() const { return names_; }

    /// Writes a replay that ends now.
    Result<void> save(const std::filesystem::path& path, const SaveOptions& options) const;

private:
    struct Step {
        std::vector<sim::Input> inputs;
        std::uint64_t hash = 0;
    };
    /// From one keyframe to the next.
    struct Stretch {
        std::vector<std::uint8_t> start; ///< The world, in its canonical form.
        std::vector<Step> steps;
        std::size_t bytes = 0;
        std::uint64_t tick = 0; ///< Of `start`.
    };

    std::size_t stretch_ticks() const;
    std::size_t steps_before(std::uint64_t tick) const { return static_cast<std::size_t>(tick - first_tick()); }
    void begin_stretch(const sim::State& world);
    /// The world after so many of all the steps that are kept.
    Result<sim::World> world_after(std::size_t steps) const;
    Result<void> write_steps(record::Writer& writer, std::size_t from, std::size_t to) const;

    std::shared_ptr<const content::LoadedGame> game_;
    std::deque<Stretch> stretches_; ///< All but the last are whole.
    std::vector<std::string> names_;
};

/// A name in `folder` that says when it was made, and that no file has yet.
std::filesystem::path new_replay_path(const std::filesystem::path& folder, const std::string& label,
                                      const std::string& ending = ".trp");

} // namespace tactus::client
