#include "cli/lsp/document.h"

#include "base/ascii.h"
#include "base/parse_number.h"
#include "content/text/paths.h"
#include "content/text/unicode.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <optional>
#include <utility>

namespace tactus::cli::lsp {
namespace {

namespace fs = std::filesystem;

content::SourceText decoded(const fs::path& path, const std::string& bytes) {
    content::Diagnostics reported_by_the_loader;
    std::optional<content::SourceText> text = content::decode_text(path.string(), bytes, reported_by_the_loader);
    return text ? std::move(*text) : content::SourceText(path.string(), bytes);
}

int units_of(content::Character character) {
    return character.code > 0xFFFF ? 2 : 1;
}

} // namespace

Document::Document(std::string uri, fs::path path, const std::string& bytes)
    : uri_(std::move(uri)), path_(std::move(path)), source_(decoded(path_, bytes)),
      has_mark_(bytes.starts_with("\xef\xbb\xbf")), has_returns_(bytes.find("\r\n") != std::string::npos) {}

bool Document::is_script() const {
    const std::string extension = content::extension_of(path_);
    return extension == ".tac" || (extension.empty() && !path_.is_absolute());
}

std::size_t Document::offset_of(Place place) const {
    constexpr int past_any_text = 1 << 30;
    std::size_t offset = source_.offset_of(std::clamp(place.line, 0, past_any_text) + 1, 1);
    for (int units = has_mark_ && place.line == 0 ? 1 : 0;
         units < place.character && offset < text().size() && text()[offset] != '\n';) {
        const content::Character next = content::first_character(std::string_view(text()).substr(offset));
        units += units_of(next);
        offset += next.size;
    }
    return offset;
}

Place Document::place_of(std::size_t offset) const {
    offset = std::min(offset, text().size());
    Place place{source_.locate(offset).line - 1};
    place.character = has_mark_ && place.line == 0 ? 1 : 0;
    for (std::string_view before = text_of({line_around(offset).start, offset}); !before.empty();) {
        const content::Character next = content::first_character(before);
        place.character += units_of(next);
        before.remove_prefix(next.size);
    }
    return place;
}

Span Document::line_around(std::size_t offset) const {
    return {offset == 0 ? 0 : text().rfind('\n', offset - 1) + 1, std::min(text().find('\n', offset), text().size())};
}

Span Document::word_around(std::size_t offset) const {
    Span word{offset, offset};
    while (word.start > 0 && is_word_byte(text()[word.start - 1])) {
        --word.start;
    }
    while (word.end < text().size() && is_word_byte(text()[word.end])) {
        ++word.end;
    }
    return word;
}

Json Document::range(Span span) const {
    return range_between(place_of(span.start), place_of(span.end));
}

Json Document::location(Span span) const {
    return Json::object().add("uri", uri_).add("range", range(span));
}

Json Document::edit(Span span, std::string_view replacement) const {
    std::string written;
    for (const char byte : replacement) {
        if (byte == '\n' && has_returns_) {
            written += '\r';
        }
        written += byte;
    }
    return Json::object().add("range", range(span)).add("newText", written);
}

Json range_between(Place start, Place end) {
    return Json::verbatim(fmt::format(R"({{"start":{{"line":{},"character":{}}},"end":{{"line":{},"character":{}}}}})",
                                      start.line, start.character, end.line, end.character));
}

bool is_word_byte(char byte) {
    return is_letter(byte) || is_digit(byte);
}

std::size_t find_word(std::string_view text, std::string_view word, std::size_t from) {
    for (std::size_t at = text.find(word, from); at != std::string_view::npos; at = text.find(word, at + 1)) {
        const std::size_t end = at + word.size();
        if ((at == 0 || !is_word_byte(text[at - 1])) && (end == text.size() || !is_word_byte(text[end]))) {
            return at;
        }
    }
    return std::string_view::npos;
}

fs::path real_path(const fs::path& path) {
    std::error_code error;
    fs::path real = path.is_absolute() ? fs::weakly_canonical(path, error) : path;
    return error ? path : real;
}

fs::path path_of_uri(std::string_view uri) {
    if (!uri.starts_with("file:/")) {
        return uri;
    }
    std::string path;
    for (std::size_t at = std::string_view("file:").size(); at < uri.size(); ++at) {
        const auto byte = uri[at] == '%' ? parse_number<std::uint8_t>(uri.substr(at + 1, 2), 16) : std::nullopt;
        path += byte ? static_cast<char>(*byte) : uri[at];
        at += byte ? 2U : 0U;
    }
    for (const std::string_view own_host : {"//localhost/", "///"}) {
        if (path.starts_with(own_host)) {
            path.erase(0, own_host.size() - 1);
        }
    }
    if (path.size() > 2 && path[2] == ':' && fs::path(path.substr(1)).is_absolute()) { // A drive, on Windows.
        path = static_cast<char>(std::toupper(static_cast<unsigned char>(path[1]))) + path.substr(2);
    }
    return real_path(fs::path(path).make_preferred());
}

std::string uri_of_path(const fs::path& path) {
    const std::string plain = path.generic_string();
    std::string uri = "file:";
    if (!plain.starts_with("//")) {
        uri += plain.starts_with('/') ? "//" : "///";
    }
    for (const char c : plain) {
        const auto byte = static_cast<unsigned char>(c);
        if ((byte < 0x80 && is_word_byte(c)) || std::string_view("/-.~:").find(c) != std::string_view::npos) {
            uri += c;
        } else {
            uri += fmt::format("%{:02X}", byte);
        }
    }
    return uri;
}

} // namespace tactus::cli::lsp
