#pragma once

#include "client/hud/values.h"

namespace tactus::client {

/// What some words come to in the kit's language; nothing if the subject lacks one of their values.
std::optional<std::string> phrase(const ui::Words& words, const Subject& subject);

} // namespace tactus::client
