#pragma once

#include "client/app/app.h"
#include "client/app/options.h"

#include <atomic>

namespace tactus::client {

/// Does all that the command line asks. Problems go to standard error. Setting `interrupted` ends it cleanly.
ExitStatus run(const Options& options, const std::atomic<bool>& interrupted);

} // namespace tactus::client
