#include "content/text/source_text.h"

#include "content/text/count_bytes.h"
#include "content/text/unicode.h"

#include <algorithm>
#include <cstdint>

namespace tactus::content {
namespace {

using namespace std::string_view_literals;

bool continues_character(char byte) {
    return (static_cast<unsigned char>(byte) & 0xc0) == 0x80;
}

struct Encoding {
    std::size_t unit_bytes = 1;
    bool big_endian = false;
};

Encoding detect_encoding(std::string_view bytes) {
    if (bytes.starts_with("\xff\xfe\0\0"sv)) {
        return {4, false};
    }
    if (bytes.starts_with("\0\0\xfe\xff"sv)) {
        return {4, true};
    }
    // Without a mark, UTF-16 shows by its first character, which is ASCII in all of our formats.
    const bool has_one_zero = bytes.size() >= 2 && (bytes[0] == 0) != (bytes[1] == 0);
    if (bytes.starts_with("\xff\xfe") || bytes.starts_with("\xfe\xff") || has_one_zero) {
        return {2, bytes[0] == '\xfe' || bytes[0] == 0};
    }
    return {};
}

/// A broken unit becomes a byte that is not UTF-8, to be reported in its place.
std::string to_utf8(std::string_view bytes, Encoding encoding) {
    const auto unit_at = [&](std::size_t offset) {
        std::uint32_t unit = 0;
        for (std::size_t i = 0; i < encoding.unit_bytes && offset + i < bytes.size(); ++i) {
            const std::size_t place = encoding.big_endian ? encoding.unit_bytes - 1 - i : i;
            unit |= std::uint32_t{static_cast<unsigned char>(bytes[offset + i])} << (8 * place);
        }
        return unit;
    };
    std::string text;
    for (std::size_t offset = 0; offset < bytes.size(); offset += encoding.unit_bytes) {
        std::uint32_t code = unit_at(offset);
        if (encoding.unit_bytes == 2 && code >> 10 == 0x36 && unit_at(offset + 2) >> 10 == 0x37) {
            offset += 2;
            code = 0x10000 + ((code & 0x3ff) << 10) + (unit_at(offset) & 0x3ff);
        }
        if (code > 0x10ffff || offset + encoding.unit_bytes > bytes.size()) {
            return text + "\xff";
        }
        append_character(text, static_cast<std::int32_t>(code));
    }
    return text;
}

void unify_line_ends(std::string& text) {
    std::size_t kept = std::min(text.find('\r'), text.size());
    for (std::size_t i = kept; i < text.size(); ++i) {
        if (text[i] != '\r') {
            text[kept++] = text[i];
        } else if (text[i + 1] != '\n') {
            text[kept++] = '\n';
        }
    }
    text.resize(kept);
}

std::optional<std::size_t> find_non_text(std::string_view text) {
    const auto is_ascii = [](char byte) { return static_cast<signed char>(byte) > 0; };
    if (count_bytes(text, is_ascii) == text.size()) {
        return std::nullopt;
    }
    for (std::size_t offset = 0; offset < text.size();) {
        if (is_ascii(text[offset])) {
            ++offset;
        } else if (const Character next = first_character(text.substr(offset)); next.code > 0) {
            offset += next.size;
        } else {
            return offset;
        }
    }
    return std::nullopt;
}

} // namespace

void SourceText::Position::pass(char byte) {
    if (byte == '\n') {
        ++line;
        column = 1;
    } else if (!continues_character(byte)) {
        ++column;
    }
}

SourceText::SourceText(std::string path, std::string text) : path_(std::move(path)), text_(std::move(text)) {
    Position position;
    for (std::size_t start = 0; start <= text_.size(); start += block_bytes) {
        block_starts_.push_back(position);
        const std::string_view block = std::string_view(text_).substr(start, block_bytes);
        std::size_t line_start = 0;
        for (std::size_t end = block.find('\n'); end != std::string_view::npos; end = block.find('\n', line_start)) {
            position.pass('\n');
            line_start = end + 1;
        }
        const std::string_view tail = block.substr(line_start);
        position.column += static_cast<int>(count_bytes(tail, [](char byte) { return !continues_character(byte); }));
    }
}

Location SourceText::locate(std::size_t offset) const {
    offset = std::min(offset, text_.size());
    Position position = block_starts_[offset / block_bytes];
    for (std::size_t i = offset - offset % block_bytes; i < offset; ++i) {
        position.pass(text_[i]);
    }
    return {path_, position.line, position.column};
}

std::size_t SourceText::offset_of(int line, int column) const {
    const auto is_before = [&](Position at) { return at.line < line || (at.line == line && at.column < column); };
    const auto block = std::partition_point(block_starts_.begin() + 1, block_starts_.end(), is_before) - 1;
    Position position = *block;
    std::size_t offset = static_cast<std::size_t>(block - block_starts_.begin()) * block_bytes;
    while (offset < text_.size() && (is_before(position) || continues_character(text_[offset]))) {
        position.pass(text_[offset++]);
    }
    return offset;
}

std::string_view SourceText::line(int number) const {
    const std::string_view rest = std::string_view(text_).substr(offset_of(number, 1));
    return rest.substr(0, rest.find('\n'));
}

std::optional<SourceText> decode_text(std::string path, std::string bytes, Diagnostics& diagnostics) {
    if (const Encoding encoding = detect_encoding(bytes); encoding.unit_bytes > 1) {
        bytes = to_utf8(bytes, encoding);
    }
    if (bytes.starts_with("\xef\xbb\xbf")) {
        bytes.erase(0, 3);
    }
    unify_line_ends(bytes);
    SourceText source(std::move(path), std::move(bytes));
    if (const std::optional<std::size_t> offset = find_non_text(source.text())) {
        diagnostics.error(source.locate(*offset), "this is not UTF-8 or UTF-16 text; save the file as UTF-8");
        return std::nullopt;
    }
    return source;
}

std::optional<SourceText> read_text(const std::filesystem::path& path, Diagnostics& diagnostics,
                                    std::size_t max_bytes) {
    Result<std::string> bytes = read_file_contents(path, max_bytes);
    if (!bytes) {
        diagnostics.error({path.string()}, bytes.error().message);
        return std::nullopt;
    }
    return decode_text(path.string(), std::move(*bytes), diagnostics);
}

} // namespace tactus::content
