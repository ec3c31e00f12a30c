#pragma once

#include "content/script/syntax/lexer.h"

#include <string_view>

// What to write in place of another language's words and signs. Each is asked only once something is known to be
// wrong, as a maker may give any of those words a meaning. Each gives an empty text if it has no advice.
namespace tactus::content::script {

/// The bytes of the sign, such as `&&`, that `text` starts with and that no script may have; 0 if there is none.
std::size_t foreign_sign_size(std::string_view text);
std::string_view advice_for_sign(std::string_view sign);

/// For a statement or a declaration that starts with these two tokens.
std::string_view advice_for_item(const Token& first, const Token& second);

/// For a name that is unknown, alone or after a dot.
std::string_view advice_for_name(std::string_view name);
std::string_view advice_for_member(std::string_view name);

} // namespace tactus::content::script
