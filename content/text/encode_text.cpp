#include "content/text/encode_text.h"

#include <utf8cpp/utf8.h>

#include <iterator>

namespace tactus::content {
namespace {

/// Valid UTF-8 in the encoding that a byte-order mark declares.
std::string encoded_after(std::string_view mark, std::string_view text) {
    if (mark.size() != 2) {
        return std::string(text);
    }
    std::u16string units;
    utf8::unchecked::utf8to16(text.begin(), text.end(), std::back_inserter(units));
    std::string bytes;
    for (const char16_t unit : units) {
        const auto high = static_cast<char>(unit >> 8U);
        const auto low = static_cast<char>(unit & 0xFFU);
        bytes += mark[0] == '\xfe' ? std::string{high, low} : std::string{low, high};
    }
    return bytes;
}

} // namespace

std::string encode_like(std::string_view original, std::string_view text) {
    std::string_view mark;
    for (const std::string_view known : {"\xef\xbb\xbf", "\xff\xfe", "\xfe\xff"}) {
        mark = original.starts_with(known) ? known : mark;
    }
    const std::size_t first_pair = original.find(encoded_after(mark, "\r\n"));
    const bool has_returns = first_pair < original.find(encoded_after(mark, "\n"));
    std::string lines;
    for (const char byte : text) {
        lines.append(byte == '\n' && has_returns ? "\r" : "").push_back(byte);
    }
    return std::string(mark) + encoded_after(mark, lines);
}

} // namespace tactus::content
