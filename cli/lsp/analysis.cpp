#include "cli/lsp/analysis.h"

#include <algorithm>
#include <map>
#include <utility>

namespace tactus::cli::lsp {
namespace {

namespace fs = std::filesystem;

/// Where a piece of code is, in the TOML string that starts at `where`.
std::optional<std::size_t> find_in_string(const content::SourceText& file, const content::Location& where,
                                          const std::string& code) {
    const std::size_t start = file.offset_of(where.line, where.column);
    std::string_view string = std::string_view(file.text()).substr(start);
    const bool is_long = string.starts_with("\"\"\"") || string.starts_with("'''");
    string = string.substr(0, string.find(string.substr(0, is_long ? 3 : 1), is_long ? 3 : 1));
    if (const std::size_t hole = string.find("{" + code); hole != std::string_view::npos) {
        return start + hole + 1;
    }
    const std::size_t found = string.rfind(code);
    return found == std::string_view::npos ? std::nullopt : std::optional(start + found);
}

std::string_view after_spaces(std::string_view text) {
    return text.substr(std::min(text.find_first_not_of(" \t"), text.size()));
}

} // namespace

Analysis::Analysis(Index index, content::EditedFiles& files) : index_(std::move(index)) {
    find_origins(files);
    std::map<Position, Occurrence> found;
    for (const auto& [at, declaration] : index_.declarations) {
        const bool is_nameless = declaration.sort == Index::Sort::handler || declaration.heading == "match";
        if (!is_nameless) {
            found[at] = {at, span_of(at, declaration.name), declaration.first, true};
        }
    }
    for (const auto& [at, mention] : index_.mentions) {
        const Index::Declaration* declaration = declaration_at(mention.declaration);
        const std::optional<Position> meaning = declaration ? std::optional(declaration->first) : std::nullopt;
        found.emplace(at, Occurrence{at, span_of(at, mention.name), meaning});
    }
    occurrences_.reserve(found.size());
    for (const auto& [at, occurrence] : found) {
        if (occurrence.span.start < occurrence.span.end) {
            occurrences_.push_back(occurrence);
        }
    }
}

void Analysis::find_origins(content::EditedFiles& files) {
    content::Diagnostics ignored;
    const content::GameFolder reader({}, ignored, &files);
    std::map<std::string, std::pair<fs::path, std::optional<content::SourceText>>> screens;
    origins_.resize(index_.files.size());
    for (std::uint32_t file = 0; file < origins_.size(); ++file) {
        const content::SourceText& text = index_.files[file].text;
        const auto embedded = index_.in_screens.find(file);
        if (embedded == index_.in_screens.end()) {
            origins_[file].path = text.path() == "std.tac" ? fs::path() : real_path(text.path());
            continue;
        }
        const content::Location& where = embedded->second;
        if (!screens.contains(where.path)) {
            screens[where.path] = {real_path(where.path), reader.read(where.path, ignored)};
        }
        const auto& [path, screen] = screens.at(where.path);
        if (const auto offset = screen ? find_in_string(*screen, where, text.text()) : std::nullopt) {
            origins_[file] = {path, *offset};
        }
    }
}

Span Analysis::span_of(Position at, const std::string& name) const {
    const std::string& text = index_.files[at.file].text.text();
    const std::string_view own = std::string_view(name).substr(name.rfind('.') + 1);
    std::size_t start = std::min<std::size_t>(at.offset, text.size());
    start = std::min(text.find_first_not_of(" \"", start), text.size()); // A table's cell may be in quotes.
    const std::string_view rest = std::string_view(text).substr(start);
    if (rest.starts_with(name)) {
        start += name.size() - own.size();
    } else if (!rest.starts_with(own)) {
        return {};
    }
    start += origins_[at.file].offset;
    return {start, start + own.size()};
}

bool Analysis::has_file(const fs::path& file) const {
    return std::ranges::find(origins_, file, &Origin::path) != origins_.end();
}

const Occurrence* Analysis::find(const fs::path& file, std::size_t offset) const {
    const auto found = std::ranges::find_if(
        occurrences_, [&](const Occurrence& each) { return each.span.touches(offset) && path_of(each.at) == file; });
    return found == occurrences_.end() ? nullptr : &*found;
}

const Index::Declaration* Analysis::declaration_at(const std::optional<Position>& at) const {
    const auto found = at ? index_.declarations.find(*at) : index_.declarations.end();
    return found == index_.declarations.end() ? nullptr : &found->second;
}

std::string Analysis::comment_of(Position declaration) const {
    const content::SourceText& source = index_.files[declaration.file].text;
    const int line = source.locate(declaration.offset).line;
    const std::string_view own = source.line(line);
    const std::size_t column = declaration.offset - source.offset_of(line, 1);
    if (own.substr(0, column).find_first_of("({,;") != std::string_view::npos) {
        return ""; // The comments are those of what the line starts with.
    }
    std::string comment;
    for (int above = line - 1; above > 0; --above) {
        const std::string_view text = after_spaces(source.line(above));
        if (!text.starts_with('#') || text.starts_with("##")) {
            break;
        }
        comment.insert(0, std::string(after_spaces(text.substr(1))) + (comment.empty() ? "" : "\n"));
    }
    const std::size_t mark = own.find('#', own.rfind('"') + 1);
    return comment.empty() && mark != std::string_view::npos ? std::string(after_spaces(own.substr(mark + 1)))
                                                             : comment;
}

} // namespace tactus::cli::lsp
