#include "client/maker/frame_export.h"

#include "client/app/core/save_picture.h"
#include "client/present/audio/audio.h"
#include "client/source/disk_reserve.h"
#include "content/text/outputs.h"
#include "content/text/paths.h"
#include "os/output_file.h"
#include "os/process.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <optional>
#include <utility>

namespace tactus::client {
namespace {

namespace fs = std::filesystem;

class PngFolder : public FrameExporter {
public:
    explicit PngFolder(fs::path folder) : folder_(std::move(folder)) {}

    Result<void> add(std::uint64_t tick, const render::Image& picture) override {
        const fs::path path = folder_ / fmt::format("{:07}.png", tick);
        Result<void> allowed = content::check_outputs({{"--export", path, content::Output::Kind::image}});
        if (allowed) {
            allowed = check_disk_reserve(path);
        }
        return allowed ? save_picture(path, picture, {.waits_for_disk = false}) : allowed;
    }

private:
    fs::path folder_;
};

/// ffmpeg's name for the container that a path's ending asks for, or nothing.
std::string container_of(const fs::path& path) {
    const std::string ending = content::extension_of(path);
    if (ending == ".mkv") {
        return "matroska";
    }
    return std::ranges::count(std::array{".mp4", ".webm", ".mov", ".gif"}, ending) > 0 ? ending.substr(1) : "";
}

class Video : public FrameExporter {
public:
    explicit Video(os::OutputFile file) : file_(std::move(file)) {}

    Result<void> start(render::IVec2 size, std::uint32_t tick_rate, bool has_sound) {
        const std::string container = container_of(file_.path());
        if (has_sound && container != "gif") {
            Result<os::OutputFile> pictures = os::OutputFile::replace(fs::path(file_.path()) += ".pictures");
            if (!pictures) {
                return pictures.error();
            }
            parts_.emplace(Parts{std::move(*pictures)});
        }
        std::vector<std::string> words{"ffmpeg", "-loglevel", "error", "-y", "-f", "rawvideo", "-pixel_format", "rgb0"};
        words.insert(words.end(), {"-video_size", fmt::format("{}x{}", size.x, size.y)});
        words.insert(words.end(), {"-framerate", std::to_string(tick_rate), "-i", "pipe:0"});
        if (container == "gif") {
            words.insert(words.end(), {"-vf", "fps=25,split[a][b];[a]palettegen[p];[b][p]paletteuse"});
        } else {
            // The format that every player takes, which needs even sides.
            words.insert(words.end(), {"-vf", "pad=ceil(iw/2)*2:ceil(ih/2)*2", "-pix_fmt", "yuv420p"});
        }
        words.insert(words.end(),
                     {"-f", container, "file:" + (parts_ ? parts_->pictures : file_).draft_path().string()});
        auto started = os::ChildProcess::start(std::move(words));
        if (!started) {
            return Error{fmt::format("{}: a video needs ffmpeg, which cannot be run ({}); install it, or name a folder "
                                     "for PNG frames",
                                     file_.path().string(), started.error().message)};
        }
        ffmpeg_ = std::move(*started);
        return {};
    }

    Result<void> add(std::uint64_t /*tick*/, const render::Image& picture) override {
        return ffmpeg_->write(std::as_bytes(picture.pixels())) ? check_disk_reserve(file_.path()) : failure();
    }

    void add_sound(std::span<const std::int16_t> samples) override {
        if (parts_) {
            parts_->samples.insert(parts_->samples.end(), samples.begin(), samples.end());
        }
    }

    Result<void> finish() override {
        const Result<void> joined = !ffmpeg_->finish() ? failure() : parts_ ? join(*parts_) : Result<void>();
        return joined ? file_.close() : joined;
    }

private:
    /// One pipe cannot bring ffmpeg both, so it joins them in a second run.
    struct Parts {
        os::OutputFile pictures;           ///< A draft that is never closed, and so leaves no trace.
        std::vector<std::int16_t> samples; ///< A minute takes 10 MiB.
    };

    Result<void> join(const Parts& parts) {
        const std::string container = container_of(file_.path());
        std::vector<std::string> words{"ffmpeg", "-loglevel", "error", "-y"};
        words.insert(words.end(), {"-i", "file:" + parts.pictures.draft_path().string()});
        words.insert(words.end(), {"-f", "s16le", "-ar", std::to_string(Audio::sample_rate), "-ac", "2"});
        words.insert(words.end(), {"-i", "pipe:0", "-c:v", "copy"});
        words.insert(words.end(), {"-f", container, "file:" + file_.draft_path().string()});
        const auto started = os::ChildProcess::start(std::move(words));
        return started && (*started)->write(std::as_bytes(std::span(parts.samples))) && (*started)->finish()
                   ? Result<void>()
                   : failure();
    }

    Error failure() const { return {file_.path().string() + ": ffmpeg could not write it"}; }

    os::OutputFile file_;
    std::optional<Parts> parts_;               ///< None without sound.
    std::unique_ptr<os::ChildProcess> ffmpeg_; ///< Last, so that it has ended when an unfinished draft is removed.
};

} // namespace

bool is_picture_among(const fs::path& file, const content::Art& art) {
    const auto bytes = os::read_file(file, 256 * os::mebibyte);
    const Result<render::Image> picture = bytes ? render::decode_png(*bytes) : bytes.error();
    return picture && std::ranges::any_of(art.images, [&](const content::ImageArt& image) {
               if (render::IVec2{image.width, image.height} != picture->size()) {
                   return false;
               }
               // The art may have lost the pixels of a colour key.
               const Result<render::Image> known = render::decode_png(image.png);
               return known && std::ranges::any_of(known->pixels(), &render::Color::a) &&
                      std::ranges::equal(
                          known->pixels(), picture->pixels(),
                          [](render::Color kept, render::Color written) { return kept.a == 0 || kept == written; });
           });
}

Result<std::unique_ptr<FrameExporter>> FrameExporter::open(const fs::path& path, render::IVec2 size,
                                                           std::uint32_t tick_rate, bool has_sound) {
    if (!container_of(path).empty()) {
        Result<os::OutputFile> file = os::OutputFile::replace(path);
        if (!file) {
            return file.error();
        }
        auto video = std::make_unique<Video>(std::move(*file));
        if (const Result<void> started = video->start(size, tick_rate, has_sound); !started) {
            return started.error();
        }
        return std::unique_ptr<FrameExporter>(std::move(video));
    }
    std::error_code error;
    fs::create_directories(path, error);
    if (error) {
        return Error{path.string() + ": " + error.message()};
    }
    return std::unique_ptr<FrameExporter>(std::make_unique<PngFolder>(path));
}

} // namespace tactus::client
