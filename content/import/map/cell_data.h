#pragma once

#include "base/result.h"

#include <cstdint>
#include <functional>
#include <span>
#include <string_view>
#include <vector>

namespace tactus::content::map {

enum class CellFormat { csv, base64, base64_zlib, base64_zstd }; ///< zlib covers gzip.

using RowHandler = std::function<void(std::int32_t row, std::span<std::uint32_t> cells)>;

/// Decodes exactly `width` by `height` cells, a row at a time, so that no claim of size causes an allocation and no
/// stream is unpacked past its end. An error completes the sentence "the layer's data ...".
Result<void> decode_cells(std::string_view text, CellFormat format, std::int32_t width, std::int32_t height,
                          const RowHandler& handle_row);

/// Steps over white space, and the backslashes of JSON's `\/`.
Result<std::vector<std::uint8_t>> decode_base64(std::string_view text);

} // namespace tactus::content::map
