#pragma once

#include <span>
#include <string_view>

namespace tactus::cli {

struct ProjectFile {
    std::string_view path; ///< From the game's folder.
    std::string_view text;
};

/// What every new game gets beside its template: settings for editors and git, and a CI workflow.
std::span<const ProjectFile> project_files();

} // namespace tactus::cli
