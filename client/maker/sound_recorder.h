#pragma once

#include "client/present/audio/audio.h"

#include <cstdint>
#include <vector>

namespace tactus::client {

/// Mixes what an Audio is asked to play, tick by tick and not in real time, for a video.
class SoundRecorder {
public:
    /// Call it before the Audio is made, so that it opens without a sound card and nothing is heard.
    static void use_no_device();

    explicit SoundRecorder(Audio& audio);
    ~SoundRecorder();
    SoundRecorder(const SoundRecorder&) = delete;
    SoundRecorder& operator=(const SoundRecorder&) = delete;

    /// The samples of the next tick, left and right in turn, at Audio::sample_rate.
    std::vector<std::int16_t> take_tick(std::uint32_t tick_rate);

private:
    struct Voice {
        Sound sound;
        float left = 1;
        float right = 1;
        bool loops = false;
        std::size_t position = 0; ///< In samples.
    };

    Audio& audio_;
    std::vector<Voice> voices_;
    std::uint64_t ticks_ = 0;
};

} // namespace tactus::client
