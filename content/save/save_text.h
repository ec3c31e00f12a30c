#pragma once

#include "content/save/save_file.h"

namespace tactus::content {

/// Turns a save's JSON into cells, and cells into JSON. It holds on to what the game has no place for, and puts it
/// back.
class SaveText {
public:
    static constexpr std::int64_t format = 1;

    explicit SaveText(const LoadedGame& game);
    ~SaveText();
    SaveText(const SaveText&) = delete;
    SaveText& operator=(const SaveText&) = delete;

    /// At most once, and before any write. `path` is for messages.
    Result<SaveContents> read(const std::filesystem::path& path, std::string bytes);

    /// The cells are sorted.
    std::string write(std::span<const sim::SavedCell> cells);

private:
    class Translator;
    std::unique_ptr<Translator> translator_;
};

} // namespace tactus::content
