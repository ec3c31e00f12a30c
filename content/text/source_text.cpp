#include "content/text/source_text.h"

#include "base/count_bytes.h"

#include <utf8cpp/utf8.h>

#include <algorithm>
#include <iterator>

namespace tactus::content {
namespace {

bool continues_character(char byte) {
    return (static_cast<unsigned char>(byte) & 0xc0) == 0x80;
}

/// `bytes` follow a byte-order mark. What cannot be decoded ends the text with a zero, to be reported in its place.
std::string from_utf16(std::string_view bytes, bool is_big_endian) {
    std::u16string units(bytes.size() / 2, u'\0');
    for (std::size_t i = 0; i < units.size(); ++i) {
        const auto high = static_cast<unsigned char>(bytes[2 * i + (is_big_endian ? 0 : 1)]);
        const auto low = static_cast<unsigned char>(bytes[2 * i + (is_big_endian ? 1 : 0)]);
        units[i] = static_cast<char16_t>(high << 8U | low);
    }
    units.append(bytes.size() % 2, u'\0');
    std::string text;
    try {
        utf8::utf16to8(units.begin(), units.end(), std::back_inserter(text));
    } catch (const utf8::exception&) {
        text += '\0';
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

/// The offset of the first zero or broken character, or the text's size.
std::size_t valid_length(std::string_view text) {
    text = text.substr(0, text.find('\0'));
    if (count_bytes(text, [](char byte) { return static_cast<signed char>(byte) < 0; }) == 0) {
        return text.size(); // Large maps are all ASCII.
    }
    return static_cast<std::size_t>(utf8::find_invalid(text.begin(), text.end()) - text.begin());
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
    if (bytes.starts_with("\xff\xfe") || bytes.starts_with("\xfe\xff")) {
        bytes = from_utf16(std::string_view(bytes).substr(2), bytes[0] == '\xfe');
    } else if (bytes.starts_with("\xef\xbb\xbf")) {
        bytes.erase(0, 3);
    }
    unify_line_ends(bytes);
    SourceText source(std::move(path), std::move(bytes));
    if (const std::size_t length = valid_length(source.text()); length < source.text().size()) {
        diagnostics.error(source.locate(length),
                          "this is not UTF-8, or UTF-16 with a byte-order mark; save the file as UTF-8");
        return std::nullopt;
    }
    return source;
}

std::optional<SourceText> read_text(const std::filesystem::path& path, Diagnostics& diagnostics,
                                    std::size_t max_bytes) {
    Result<std::string> bytes = os::read_file_contents(path, max_bytes);
    if (!bytes) {
        diagnostics.error({path.string()}, bytes.error().message);
        return std::nullopt;
    }
    return decode_text(path.string(), std::move(*bytes), diagnostics);
}

} // namespace tactus::content
