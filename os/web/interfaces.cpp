#include "os/interfaces.h"

namespace tactus::os {

std::vector<InterfaceAddress> interface_addresses() {
    return {};
}

} // namespace tactus::os
