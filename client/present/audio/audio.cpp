#include "client/present/audio/audio.h"

#include "client/platform/desktop.h"
#include "content/game/sound_file.h"

#include <SDL.h>
#include <SDL_mixer.h>

#include <algorithm>
#include <cmath>

namespace tactus::client {
namespace {

#ifdef __EMSCRIPTEN__
constexpr int buffer_samples = 2048; // A page mixes between frames, so this must outlast a slow one.
#else
constexpr int buffer_samples = 512; // 12 ms, so that a jump is heard as it is seen.
#endif
constexpr int voice_count = 32;
constexpr int cancel_fade_ms = 30; // Stopping dead would click.

constexpr std::size_t max_decoded_bytes = std::size_t{1} << 30U; // A minute takes 10 MiB.

int level(float share, int full) {
    return static_cast<int>(std::lround(std::clamp(share, 0.0F, 1.0F) * static_cast<float>(full)));
}

SDL_RWops* open_bytes(std::span<const std::uint8_t> bytes) {
    return SDL_RWFromConstMem(bytes.data(), static_cast<int>(bytes.size()));
}

} // namespace

struct Audio::Music {
    std::vector<std::uint8_t> file; ///< The mixer streams from it.
    std::unique_ptr<Mix_Music, decltype(&Mix_FreeMusic)> stream{nullptr, Mix_FreeMusic};
    float volume = 1;
};

Audio::Audio(bool enabled) {
    silence_alsa();
    if (!enabled || SDL_InitSubSystem(SDL_INIT_AUDIO) != 0) {
        return;
    }
    if (Mix_OpenAudio(sample_rate, AUDIO_S16SYS, 2, buffer_samples) != 0) {
        SDL_QuitSubSystem(SDL_INIT_AUDIO);
        return;
    }
    is_open_ = true;
    voice_ids_.resize(static_cast<std::size_t>(Mix_AllocateChannels(voice_count)));
}

Audio::~Audio() {
    if (is_open_) {
        stop_music();
        Mix_CloseAudio();
        Mix_Quit();
        SDL_QuitSubSystem(SDL_INIT_AUDIO);
    }
}

void Audio::set_volumes(float sounds, float music) {
    sound_volume_ = sounds;
    music_volume_ = music;
    if (music_) {
        Mix_VolumeMusic(level(music_volume_ * music_->volume, MIX_MAX_VOLUME));
    }
}

Result<Sound> Audio::decode(std::span<const std::uint8_t> file) {
    if (!is_open_) {
        return Sound{};
    }
    const Result<std::vector<std::uint8_t>> clean = content::clean_sound(file);
    if (!clean) {
        return clean.error();
    }
    if (const Result<void> fits = content::check_fits_decoded(*clean); !fits) {
        return fits.error();
    }
    if (decoded_bytes_ > max_decoded_bytes) {
        return Error{"the game's sounds take over " + std::to_string(max_decoded_bytes >> 20U) + " MiB once decoded"};
    }
    Mix_Chunk* chunk = Mix_LoadWAV_RW(open_bytes(*clean), SDL_TRUE);
    if (chunk == nullptr) {
        return Error{Mix_GetError()};
    }
    decoded_bytes_ += chunk->alen;
    return Sound(chunk, [this](Mix_Chunk* unused) {
        decoded_bytes_ -= unused->alen;
        Mix_FreeChunk(unused);
    });
}

void Audio::play(const Sound& sound, const SoundOptions& playback) {
    const int volume = level(sound_volume_ * playback.volume, MIX_MAX_VOLUME);
    if (!sound || volume == 0) {
        return;
    }
    if (divert_sound) {
        const float share = sound_volume_ * playback.volume;
        divert_sound(sound, share * std::min(1 - playback.pan, 1.0F), share * std::min(1 + playback.pan, 1.0F));
        return;
    }
    int voice = Mix_GroupAvailable(-1);
    if (voice < 0) {
        voice = std::max(Mix_GroupOldest(-1), 0);
        Mix_HaltChannel(voice);
    }
    Mix_Volume(voice, volume);
    Mix_SetPanning(voice, static_cast<Uint8>(level(1 - playback.pan, 255)),
                   static_cast<Uint8>(level(1 + playback.pan, 255)));
    Mix_PlayChannel(voice, sound.get(), 0);
    voice_ids_[static_cast<std::size_t>(voice)] = playback.id;
}

void Audio::cancel(std::uint64_t id) {
    for (std::size_t voice = 0; voice < voice_ids_.size(); ++voice) {
        if (voice_ids_[voice] == id) {
            Mix_FadeOutChannel(static_cast<int>(voice), cancel_fade_ms);
        }
    }
}

int Audio::playing_count() const {
    return is_open_ ? Mix_Playing(-1) : 0;
}

Result<void> Audio::play_music(std::span<const std::uint8_t> file, float volume) {
    stop_music();
    if (!is_open_) {
        return {};
    }
    if (divert_music) {
        divert_music(file, music_volume_ * volume);
        return {};
    }
    auto music = std::make_unique<Music>();
    music->file.assign(file.begin(), file.end());
    music->volume = volume;
    music->stream.reset(Mix_LoadMUS_RW(open_bytes(music->file), SDL_TRUE));
    if (!music->stream) {
        return Error{Mix_GetError()};
    }
    music_ = std::move(music);
    set_volumes(sound_volume_, music_volume_);
    Mix_PlayMusic(music_->stream.get(), -1);
    return {};
}

void Audio::stop_music() {
    music_.reset();
    if (divert_music) {
        divert_music({}, 0);
    }
}

} // namespace tactus::client
