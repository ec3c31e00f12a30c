#pragma once

#include "content/game/art.h"
#include "os/files.h"
#include "render/draw/image.h"

#include <filesystem>
#include <memory>
#include <span>

namespace tactus::client {

/// Whether a file is one of the images that a game or a map is drawn with, wherever it lies.
bool is_picture_among(const std::filesystem::path& file, const content::Art& art);

/// Takes a picture for each tick, all of one size.
class FrameExporter {
public:
    /// A path that ends in .mp4, .webm, .mkv, .mov or .gif is a video, made by the `ffmpeg` on the PATH, which appears
    /// only once it is finished. Any other is a folder for PNG files named by tick.
    static Result<std::unique_ptr<FrameExporter>> open(const std::filesystem::path& path, render::IVec2 size,
                                                       std::uint32_t tick_rate, bool has_sound);

    FrameExporter() = default;
    FrameExporter(const FrameExporter&) = delete;
    FrameExporter& operator=(const FrameExporter&) = delete;
    virtual ~FrameExporter() = default;

    virtual Result<void> add(std::uint64_t tick, const render::Image& picture) = 0;
    /// That tick's samples, as SoundRecorder gives them. Only a video that is no GIF keeps them.
    virtual void add_sound(std::span<const std::int16_t> /*samples*/) {}
    virtual Result<void> finish() { return {}; }
};

} // namespace tactus::client
