#pragma once

#include "content/script/check/symbols.h"

namespace tactus::content::script {

/// Checks the body of every routine that is waiting, and of all that those call.
void check_routines(Symbols& symbols);

/// Which `wait` a `run` block is at: 0 for none.
const Variable& wait_position(Symbols& symbols, const Definition& run, std::uint16_t type);

} // namespace tactus::content::script
