#include "client/maker/reloader.h"

#include "client/app/pages/pages.h"
#include "content/load/folder_watcher.h"

#include <chrono>
#include <cstdio>

namespace tactus::client {
namespace {

/// "match.trp" goes on in "match-2.trp", or in the next such name that is free.
std::filesystem::path next_part(const std::filesystem::path& first) {
    std::error_code ignored;
    for (int part = 2;; ++part) {
        std::filesystem::path path = first;
        path.replace_filename(first.stem().string() + "-" + std::to_string(part) + first.extension().string());
        if (!exists(path, ignored)) {
            return path;
        }
    }
}

/// There is little room on the screen, and the maker knows where the game is.
std::string without_folder(std::string text, const std::filesystem::path& game) {
    const std::string folder = (game / "").string();
    for (std::size_t at = 0; at != std::string::npos; at = text.find('\n', at + 1)) {
        const std::size_t start = at == 0 ? 0 : at + 1;
        text.erase(start, text.compare(start, folder.size(), folder) == 0 ? folder.size() : 0);
    }
    return text;
}

} // namespace

Reloader::Reloader(App& app, Request request, MatchSource& match, std::string& problem)
    : app_(app), request_(std::move(request)), match_(match), problem_(problem) {}

void Reloader::update(float seconds) {
    if (request_.watcher->has_changed(seconds)) {
        if (const Result<void> reloaded = reload(); !reloaded) {
            std::fprintf(stderr, "%s\n", reloaded.error().message.c_str());
            problem_ = "Not reloaded:\n" + abridged(without_folder(reloaded.error().message, request_.path));
        }
    }
}

Result<void> Reloader::reload() {
    const auto began = std::chrono::steady_clock::now();
    Request next = request_;
    if (!next.recording.empty()) {
        next.recording = next_part(next.recording);
    }
    Result<std::unique_ptr<MatchSource>> source = match_.reload(next);
    if (!source) {
        return source.error();
    }
    MatchSource& match = **source;
    if (Result<void> started = app_.play(request_, std::move(*source)); !started) {
        return started;
    }
    const auto took = std::chrono::duration_cast<std::chrono::milliseconds>(std::chrono::steady_clock::now() - began);
    match.announce("Reloaded in " + std::to_string(took.count()) + " ms" +
                   (next.recording.empty() ? "" : "; the recording goes on in " + next.recording.filename().string()));
    return {};
}

} // namespace tactus::client
