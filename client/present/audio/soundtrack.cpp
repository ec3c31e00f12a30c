#include "client/present/audio/soundtrack.h"

#include "client/present/audio/unplayable.h"
#include "client/source/world_view.h"

namespace tactus::client {
namespace {

constexpr float widest_pan = 0.6F; // All in one ear is unpleasant in headphones.

float volume_of(const content::Sound& sound) {
    return static_cast<float>(sound.volume) / 100;
}

} // namespace

SoundOptions sound_options_of(const sim::ViewEvent& event, std::uint16_t level, const render::Rect& area) {
    SoundOptions playback{.volume = to_float(event.strength), .id = event.id};
    if (event.is_everywhere) {
        return playback;
    }
    if (event.level != level || area.empty()) {
        return {.volume = 0};
    }
    const render::Vec2 offset = to_float(event.position) - area.center();
    const float across = offset.x / (area.width / 2);
    const float distance = std::max(std::abs(across), std::abs(offset.y) / (area.height / 2));
    playback.volume *= std::clamp(2 - distance, 0.0F, 1.0F);
    playback.pan = std::clamp(across, -1.0F, 1.0F) * widest_pan;
    return playback;
}

Soundtrack::Soundtrack(Audio& audio, const content::LoadedGame& game) : audio_(audio), sounds_(game.sounds) {
    for (const std::string& name : game.logic.names) {
        Voice& voice = voices_.emplace_back();
        if (const content::Sound* sound = find(name)) {
            if (const Result<Sound> decoded = audio_.decode(sound->bytes)) {
                voice = {*decoded, volume_of(*sound)};
            } else {
                warn_of_unplayable(*sound, decoded.error());
            }
        }
    }
}

const content::Sound* Soundtrack::find(std::string_view name) const {
    if (!sounds_) {
        return nullptr;
    }
    const auto found = std::ranges::lower_bound(sounds_->sounds, name, {}, &content::Sound::name);
    return found != sounds_->sounds.end() && found->name == name ? &*found : nullptr;
}

void Soundtrack::play(std::uint32_t name, SoundOptions playback) {
    if (name < voices_.size()) {
        playback.volume *= voices_[name].volume;
        audio_.play(voices_[name].sound, playback);
    }
}

void Soundtrack::enter_level(std::uint16_t level) {
    if (!sounds_ || level >= sounds_->music.size() || sounds_->music[level] == music_) {
        return;
    }
    music_ = sounds_->music[level];
    audio_.stop_music();
    if (const content::Sound* sound = find(music_)) {
        if (const Result<void> started = audio_.play_music(sound->bytes, volume_of(*sound)); !started) {
            warn_of_unplayable(*sound, started.error());
        }
    }
}

} // namespace tactus::client
