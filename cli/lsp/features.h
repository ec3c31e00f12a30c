#pragma once

#include "base/result.h"
#include "cli/lsp/workspace.h"

#include <span>
#include <string>

// The answers to an editor's requests, each as the protocol's `result`.

namespace tactus::cli::lsp {

struct Cursor {
    Workspace& workspace;
    const Document& document;
    std::size_t offset = 0;
};

// problems.cpp. `open` is null for a file that the editor does not have open.
Json diagnostics_of(const Document* open, std::span<const content::Diagnostic> problems);
Json quick_fixes(const Document& document, std::span<const content::Diagnostic> problems, Span selection);

// completion.cpp
Json complete(const Cursor& cursor);

// descriptions.cpp
Json hover(const Cursor& cursor);
Json signature_help(const Cursor& cursor);
Json markdown(std::string_view text);

// navigation.cpp
Json definition(const Cursor& cursor);
Json references(const Cursor& cursor, bool includes_declarations);
Json highlights(const Cursor& cursor);
Json outline(Workspace& workspace, const Document& document);
Json find_symbols(Workspace& workspace, const std::string& query);

// rename.cpp. An Error says why it is refused.
Result<Json> prepare_rename(const Cursor& cursor);
Result<Json> rename(const Cursor& cursor, const std::string& new_name);

} // namespace tactus::cli::lsp
