#pragma once

#include <string>
#include <string_view>

namespace tactus::content {

/// The reverse of decode_text(): `text` with the encoding, byte-order mark and first line end of the file `original`.
std::string encode_like(std::string_view original, std::string_view text);

} // namespace tactus::content
