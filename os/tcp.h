#pragma once

#include <cstdint>

namespace tactus::os {

/// Lets a library's listening socket take a port whose last connections still linger, but not one that is in use.
void allow_quick_rebind(std::intptr_t socket);

} // namespace tactus::os
