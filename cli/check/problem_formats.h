#pragma once

#include "content/text/diagnostics.h"

#include <string>

// Problems as editors and CI read them. Paths are from the working directory, where the file lies under it.

namespace tactus::cli {

/// A line for each: `path:line:column: severity: message`.
std::string as_gcc_lines(const content::Diagnostics& diagnostics);

/// A workflow command for each, which GitHub Actions shows on the line.
std::string as_github_commands(const content::Diagnostics& diagnostics);

/// One SARIF 2.1.0 log, on one line.
std::string as_sarif(const content::Diagnostics& diagnostics);

} // namespace tactus::cli
