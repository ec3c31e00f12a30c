#pragma once

#include "cli/common/command.h"

namespace tactus::cli {

struct NewOptions {
    std::string folder; ///< Missing, or empty.
    std::string template_name = "minimal";
};

Result<Outcome> new_game(const NewOptions& options);

} // namespace tactus::cli
