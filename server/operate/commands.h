#pragma once

#include "server/host/service.h"

namespace tactus::server {

struct AdminAnswer {
    std::string text; ///< For people, in whole lines.
    std::string json; ///< One line: `ok`, `text`, and the command's own keys.
};

/// Carries out one line from an admin. Any thread may call it.
AdminAnswer run_admin_command(Service& service, const std::string& line);

} // namespace tactus::server
