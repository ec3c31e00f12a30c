#pragma once

#include "cli/lsp/document.h"
#include "content/load/folder.h"
#include "content/script/index.h"

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace tactus::cli::lsp {

using content::script::Index;
using content::script::Position;

/// A name where it is declared or used.
struct Occurrence {
    Position at;                     ///< As the Index has it.
    Span span;                       ///< In the real file. It leaves out a package's name.
    std::optional<Position> meaning; ///< The first declaration of what it names.
    bool is_declaration = false;
};

/// The compiler's Index of a game, in terms of real files.
class Analysis {
public:
    /// `files` must be those that it was made from.
    Analysis(Index index, content::EditedFiles& files);

    const Index& index() const { return index_; }
    /// In the order of their positions.
    const std::vector<Occurrence>& occurrences() const { return occurrences_; }
    /// Empty for the standard library, and for a screen's value that is written with escapes.
    const std::filesystem::path& path_of(Position at) const { return origins_[at.file].path; }
    bool has_file(const std::filesystem::path& file) const;

    const Occurrence* find(const std::filesystem::path& file, std::size_t offset) const;
    const Index::Declaration* declaration_at(const std::optional<Position>& at) const;
    /// The comment lines above a declaration, or else the comment after it.
    std::string comment_of(Position declaration) const;

private:
    struct Origin {
        std::filesystem::path path;
        std::size_t offset = 0; ///< Where the index's file starts in it.
    };

    void find_origins(content::EditedFiles& files);
    Span span_of(Position at, const std::string& name) const;

    Index index_;
    std::vector<Origin> origins_;
    std::vector<Occurrence> occurrences_;
};

} // namespace tactus::cli::lsp
