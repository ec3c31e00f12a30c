#pragma once

#include "client/present/audio/audio.h"
#include "content/game/loaded_game.h"
#include "content/game/sounds.h"
#include "render/geometry.h"
#include "sim/world/report.h"

namespace tactus::client {

/// How a sound is heard by someone who sees `area` of a level: in full inside it, and not at all half a view outside.
SoundOptions sound_options_of(const sim::ViewEvent& event, std::uint16_t level, const render::Rect& area);

/// Plays a game's sounds and music. One that cannot be decoded is silent, with a warning on standard error.
class Soundtrack {
public:
    Soundtrack(Audio& audio, const content::LoadedGame& game);
    ~Soundtrack() { audio_.stop_music(); }
    Soundtrack(const Soundtrack&) = delete;
    Soundtrack& operator=(const Soundtrack&) = delete;

    /// `name` is an index in Game::names.
    void play(std::uint32_t name, SoundOptions playback);
    void cancel(std::uint64_t id) { audio_.cancel(id); }
    /// Music that two levels share plays on.
    void enter_level(std::uint16_t level);

private:
    struct Voice {
        Sound sound;
        float volume = 0;
    };

    const content::Sound* find(std::string_view name) const;

    Audio& audio_;
    std::shared_ptr<const content::Sounds> sounds_;
    std::vector<Voice> voices_; ///< For each of Game::names.
    std::string music_;
};

} // namespace tactus::client
