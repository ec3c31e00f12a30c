#pragma once

#include "cli/common/command.h"

namespace tactus::cli {

struct InspectOptions {
    std::string file;
};

/// Describes a file, whose kind it tells from the contents.
Result<Outcome> inspect(const InspectOptions& options);

} // namespace tactus::cli
