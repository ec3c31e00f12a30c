#pragma once

#include "client/app/core/app.h"
#include "client/app/options.h"

namespace tactus::client {

/// Does all that the command line asks. Problems go to standard error. os::is_stop_requested() ends it cleanly.
ExitStatus run(const Options& options);

} // namespace tactus::client
