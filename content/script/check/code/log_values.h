#pragma once

#include "content/script/check/symbols.h"

namespace tactus::content::script {

/// A value as a `log` can show it. The machine names states and actions by the running object's type, so another
/// object's are turned into names here.
Value loggable(Symbols& symbols, Routine& routine, Value value);

} // namespace tactus::content::script
