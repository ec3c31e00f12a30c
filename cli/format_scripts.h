#pragma once

#include "cli/common/command.h"

#include <vector>

namespace tactus::cli {

struct FormatOptions {
    std::vector<std::string> paths; ///< Scripts, and folders to search.
    bool only_checks = false;
};

/// A file that cannot be formatted is left as it is. It is an Error, after the others have been done.
Result<Outcome> format_scripts(const FormatOptions& options);

} // namespace tactus::cli
