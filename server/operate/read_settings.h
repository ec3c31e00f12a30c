#pragma once

#include "server/host/server_settings.h"

namespace tactus::server {

/// Reads the flags, then the environment, then the settings file; the first to give a setting wins. Returns false if it
/// has printed the help or the version instead. After an error, `settings` still says how to report it.
Result<bool> read_settings(int argc, char** argv, ServerSettings& settings);

} // namespace tactus::server
