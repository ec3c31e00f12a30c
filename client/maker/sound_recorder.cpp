#include "client/maker/sound_recorder.h"

#include <SDL.h>
#include <SDL_mixer.h>

#include <algorithm>
#include <span>

namespace tactus::client {

void SoundRecorder::use_no_device() {
    SDL_SetHintWithPriority(SDL_HINT_AUDIODRIVER, "dummy", SDL_HINT_OVERRIDE);
}

SoundRecorder::SoundRecorder(Audio& audio) : audio_(audio) {
    audio_.divert_sound = [this](const Sound& sound, float left, float right) {
        voices_.push_back({sound, left, right});
    };
    audio_.divert_music = [this](std::span<const std::uint8_t> file, float volume) {
        std::erase_if(voices_, [](const Voice& voice) { return voice.loops; });
        Mix_Chunk* const whole =
            file.empty() ? nullptr
                         : Mix_LoadWAV_RW(SDL_RWFromConstMem(file.data(), static_cast<int>(file.size())), SDL_TRUE);
        if (whole != nullptr) {
            voices_.push_back({Sound(whole, Mix_FreeChunk), volume, volume, true});
        }
    };
}

SoundRecorder::~SoundRecorder() {
    audio_.divert_sound = nullptr;
    audio_.divert_music = nullptr;
}

std::vector<std::int16_t> SoundRecorder::take_tick(std::uint32_t tick_rate) {
    const auto frames_by = [&](std::uint64_t ticks) { return ticks * Audio::sample_rate / tick_rate; };
    std::vector<float> sum(2 * static_cast<std::size_t>(frames_by(ticks_ + 1) - frames_by(ticks_)));
    ++ticks_;
    const auto samples_of = [](const Voice& voice) {
        return std::span(reinterpret_cast<const std::int16_t*>(voice.sound->abuf), voice.sound->alen / 2);
    };
    for (Voice& voice : voices_) {
        const std::span<const std::int16_t> samples = samples_of(voice);
        for (std::size_t index = 0; index < sum.size() && voice.position < samples.size(); ++index) {
            sum[index] += static_cast<float>(samples[voice.position]) * (index % 2 == 0 ? voice.left : voice.right);
            voice.position = voice.loops ? (voice.position + 1) % samples.size() : voice.position + 1;
        }
    }
    std::erase_if(voices_, [&](const Voice& voice) { return voice.position >= samples_of(voice).size(); });
    std::vector<std::int16_t> mixed(sum.size());
    std::ranges::transform(sum, mixed.begin(), [](float level) {
        return static_cast<std::int16_t>(std::clamp<float>(level, INT16_MIN, INT16_MAX));
    });
    return mixed;
}

} // namespace tactus::client
