#pragma once

#include "cli/common/command.h"

namespace tactus::cli {

/// `tactus dap`: answers the Debug Adapter Protocol on standard input and output, until the editor leaves.
Result<Outcome> serve_debug_adapter();

} // namespace tactus::cli
