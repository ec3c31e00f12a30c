#pragma once

#include "cli/common/command.h"

#include <vector>

namespace tactus::cli {

struct UpdateOptions {
    std::vector<std::string> paths;
    std::string game; ///< Otherwise each replay's own.
};

/// Records the inputs of each replay anew, where the game or the engine has changed. It fails as a check if any could
/// not be, and leaves those as they were.
Result<Outcome> update_replays(const UpdateOptions& options);

} // namespace tactus::cli
