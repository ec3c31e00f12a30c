#pragma once

#include "cli/lsp/document.h"

#include <string>

namespace tactus::cli::lsp {

/// A document with Candidates::cursor_word in place of the word that is being typed, and its line made whole enough to
/// be read.
struct CursorText {
    std::string text;
    bool is_in_string = false;
    bool is_key = false;       ///< Of TOML.
    bool needs_quotes = false; ///< A TOML value that has none yet.
};

CursorText put_cursor_word(const Document& document, Span word);

} // namespace tactus::cli::lsp
