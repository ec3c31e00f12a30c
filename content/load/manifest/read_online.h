#pragma once

#include "content/game/online.h"
#include "content/text/toml.h"

namespace tactus::content {

/// From an [online] table, which may be absent.
Online read_online(const TomlValue& table);

} // namespace tactus::content
