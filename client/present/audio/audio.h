#pragma once

#include "base/result.h"

#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <vector>

struct Mix_Chunk;

namespace tactus::client {

/// A decoded sound. Null is silence.
using Sound = std::shared_ptr<Mix_Chunk>;

struct SoundOptions {
    float volume = 1;     ///< 0 to 1.
    float pan = 0;        ///< -1 is left, and 1 right.
    std::uint64_t id = 0; ///< Lets cancel() find it.
};

/// Sounds and music, through SDL_mixer. Without a device, everything here succeeds and does nothing.
/// One may exist at a time, and it must outlive its sounds.
class Audio {
public:
    static constexpr int sample_rate = 44100;

    explicit Audio(bool enabled);
    ~Audio();
    Audio(const Audio&) = delete;
    Audio& operator=(const Audio&) = delete;

    bool is_open() const { return is_open_; }
    /// Each 0 to 1.
    void set_volumes(float sounds, float music);

    /// Refuses a sound that would take too much memory, alone or with those that are still in use.
    Result<Sound> decode(std::span<const std::uint8_t> file);
    /// When every voice is busy, the oldest gives way.
    void play(const Sound& sound, const SoundOptions& playback = {});
    void cancel(std::uint64_t id);
    int playing_count() const;

    /// Loops, in place of any other music.
    Result<void> play_music(std::span<const std::uint8_t> file, float volume = 1);
    void stop_music();

    /// While these are set, they get what would have been played, with its volumes. An empty file stops the music.
    std::function<void(const Sound& sound, float left, float right)> divert_sound;
    std::function<void(std::span<const std::uint8_t> file, float volume)> divert_music;

private:
    struct Music;

    bool is_open_ = false;
    std::size_t decoded_bytes_ = 0;
    float sound_volume_ = 1;
    float music_volume_ = 1;
    std::vector<std::uint64_t> voice_ids_;
    std::unique_ptr<Music> music_;
};

} // namespace tactus::client
