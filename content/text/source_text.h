#pragma once

#include "content/text/diagnostics.h"
#include "os/files.h"

#include <cstddef>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace tactus::content {

/// A file's text, as valid UTF-8 with `\n` line ends, that can say where an offset lies.
class SourceText {
public:
    SourceText(std::string path, std::string text);

    const std::string& path() const { return path_; }
    const std::string& text() const { return text_; }

    /// Takes constant time, even in a file of one long line.
    Location locate(std::size_t offset) const;
    std::size_t offset_of(int line, int column) const;

    /// Without its newline. Empty past the end.
    std::string_view line(int number) const;

private:
    struct Position {
        int line = 1;
        int column = 1;
        void pass(char byte);
    };
    static constexpr std::size_t block_bytes = 256;

    std::string path_;
    std::string text_;
    std::vector<Position> block_starts_;
};

/// Takes UTF-8, or the UTF-16 that a byte-order mark declares, with any line ends. Anything else is an error.
std::optional<SourceText> decode_text(std::string path, std::string bytes, Diagnostics& diagnostics);

std::optional<SourceText> read_text(const std::filesystem::path& path, Diagnostics& diagnostics,
                                    std::size_t max_bytes = 16 * os::mebibyte);

} // namespace tactus::content
