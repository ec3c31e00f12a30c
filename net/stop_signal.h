#pragma once

namespace tactus::net {

/// From now on, SIGINT, SIGTERM and SIGHUP only make is_stop_requested() true. The same again ends the process.
void catch_stop_signals();

bool is_stop_requested();

} // namespace tactus::net
