#pragma once

#include "cli/common/json.h"
#include "content/text/source_text.h"

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>

namespace tactus::cli::lsp {

/// As the protocol counts: from 0, and along a line in UTF-16 units.
struct Place {
    int line = 0;
    int character = 0;
};

/// Bytes of a Document's text, without `end`.
struct Span {
    std::size_t start = 0;
    std::size_t end = 0;

    /// A cursor at either end counts.
    bool touches(std::size_t offset) const { return start <= offset && offset <= end; }
};

/// A text as the compiler sees it, with no byte-order mark and with `\n` line ends, and its places as an editor does.
class Document {
public:
    Document(std::string uri, std::filesystem::path path, const std::string& bytes);

    const std::string& uri() const { return uri_; }
    const std::filesystem::path& path() const { return path_; }
    const content::SourceText& source() const { return source_; }
    const std::string& text() const { return source_.text(); }
    bool is_script() const;

    /// A place past the end of its line or of the text means that end.
    std::size_t offset_of(Place place) const;
    Place place_of(std::size_t offset) const;
    Span line_around(std::size_t offset) const;
    /// The letters, digits and underscores on both sides.
    Span word_around(std::size_t offset) const;
    std::string_view text_of(Span span) const {
        return std::string_view(text()).substr(span.start, span.end - span.start);
    }

    // The protocol's Range, Location and TextEdit. An edit's text gets the document's own line ends.
    Json range(Span span) const;
    Json location(Span span) const;
    Json edit(Span span, std::string_view replacement) const;

private:
    std::string uri_;
    std::filesystem::path path_;
    content::SourceText source_;
    bool has_mark_;
    bool has_returns_;
};

Json range_between(Place start, Place end);

bool is_word_byte(char byte);

/// Where `word` is in `text` with no more of a word on either side; or npos.
std::size_t find_word(std::string_view text, std::string_view word, std::size_t from = 0);

/// The one spelling of a file's path that the server keeps it under.
std::filesystem::path real_path(const std::filesystem::path& path);

/// What a `file:` URI names. Any other, such as an untitled buffer's, stands for itself.
std::filesystem::path path_of_uri(std::string_view uri);
std::string uri_of_path(const std::filesystem::path& path);

} // namespace tactus::cli::lsp
