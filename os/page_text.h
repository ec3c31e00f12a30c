#pragma once

#include <cstddef>
#include <string_view>

// In a page only: the browser's own Unicode tables.

namespace tactus::os {

/// In NFC, and if asked, with its case folded. The caller frees it. Null if it is not UTF-8.
char* compose_in_page(std::string_view text, bool folds_case);

/// Itself, unless its capital is one character.
char32_t capital_in_page(char32_t character);

} // namespace tactus::os
