#include "client/app/capture/frame_export.h"

#include "content/text/files.h"

#include <fmt/core.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstring>
#include <utility>

namespace tactus::client {
namespace {

namespace fs = std::filesystem;

class PngFolder : public FrameExporter {
public:
    explicit PngFolder(fs::path folder) : folder_(std::move(folder)) {}

    Result<void> add(std::uint64_t tick, const render::Image& picture) override {
        return save_picture(folder_ / fmt::format("{:07}.png", tick), picture);
    }

private:
    fs::path folder_;
};

class Video : public FrameExporter {
public:
    explicit Video(const fs::path& path)
        : path_(path), unfinished_(path.parent_path() / fmt::format(".{}-{}", getpid(), path.filename().string())) {}

    ~Video() override {
        stop();
        std::error_code ignored;
        fs::remove(unfinished_, ignored);
    }

    Result<void> start(render::IVec2 size, std::uint32_t tick_rate) {
        std::vector<std::string> words{"ffmpeg", "-loglevel", "error", "-y", "-f", "rawvideo", "-pixel_format", "rgb0"};
        words.insert(words.end(), {"-video_size", fmt::format("{}x{}", size.x, size.y)});
        words.insert(words.end(), {"-framerate", std::to_string(tick_rate), "-i", "pipe:0"});
        if (path_.extension() == ".gif") {
            words.insert(words.end(), {"-vf", "fps=25,split[a][b];[a]palettegen[p];[b][p]paletteuse"});
        } else {
            // The format that every player takes, which needs even sides.
            words.insert(words.end(), {"-vf", "pad=ceil(iw/2)*2:ceil(ih/2)*2", "-pix_fmt", "yuv420p"});
        }
        words.push_back("file:" + unfinished_.string());
        std::vector<char*> arguments(words.size() + 1);
        std::ranges::transform(words, arguments.begin(), [](std::string& word) { return word.data(); });

        // Unlike a pipe, a socket can be written to without a SIGPIPE if ffmpeg has gone.
        std::array<int, 2> ends{};
        if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) {
            return Error{fmt::format("{}: {}", path_.string(), std::strerror(errno))};
        }
        input_ = ends[0];
        posix_spawn_file_actions_t actions;
        posix_spawn_file_actions_init(&actions);
        posix_spawn_file_actions_adddup2(&actions, ends[1], STDIN_FILENO);
        const int error = posix_spawnp(&child_, arguments[0], &actions, nullptr, arguments.data(), environ);
        posix_spawn_file_actions_destroy(&actions);
        close(ends[1]);
        if (error != 0) {
            child_ = 0;
            return Error{fmt::format("{}: a video needs ffmpeg, which cannot be run ({}); install it, or name a folder "
                                     "for PNG frames",
                                     path_.string(), std::strerror(error))};
        }
        return {};
    }

    Result<void> add(std::uint64_t /*tick*/, const render::Image& picture) override {
        for (std::span<const std::byte> left = std::as_bytes(picture.pixels()); !left.empty();) {
            const ssize_t sent = send(input_, left.data(), left.size(), MSG_NOSIGNAL);
            if (sent < 0 && errno != EINTR) {
                return failure();
            }
            left = left.subspan(static_cast<std::size_t>(std::max<ssize_t>(sent, 0)));
        }
        return {};
    }

    Result<void> finish() override {
        if (!stop()) {
            return failure();
        }
        std::error_code error;
        fs::rename(unfinished_, path_, error);
        return error ? Error{path_.string() + ": " + error.message()} : Result<void>();
    }

private:
    Error failure() const { return {path_.string() + ": ffmpeg could not write it"}; }

    /// Whether ffmpeg ended well.
    bool stop() {
        if (input_ >= 0) {
            close(std::exchange(input_, -1));
        }
        int status = -1;
        while (child_ != 0 && waitpid(child_, &status, 0) < 0 && errno == EINTR) {
        }
        child_ = 0;
        return status == 0;
    }

    fs::path path_;
    fs::path unfinished_;
    int input_ = -1;
    pid_t child_ = 0;
};

} // namespace

Result<void> save_picture(const fs::path& path, const render::Image& image) {
    const auto png = render::encode_png(image);
    return png ? content::write_file(path, *png) : Error{path.string() + ": " + png.error().message};
}

Result<std::unique_ptr<FrameExporter>> FrameExporter::open(const fs::path& path, render::IVec2 size,
                                                           std::uint32_t tick_rate) {
    if (std::ranges::count(std::array{".mp4", ".webm", ".mkv", ".mov", ".gif"}, path.extension().string()) > 0) {
        auto video = std::make_unique<Video>(path);
        if (const Result<void> started = video->start(size, tick_rate); !started) {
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
