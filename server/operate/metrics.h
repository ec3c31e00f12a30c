#pragma once

#include "server/host/service.h"

namespace tactus::server {

/// The server's figures in Prometheus's text format.
std::string metrics_text(const Service::Status& status, const DurationHistogram& durations);

} // namespace tactus::server
