#pragma once

#include "client/present/widgets/values.h"

namespace tactus::client {

/// What some words come to in the context's language; nothing if the subject lacks one of their values.
std::optional<std::string> format_text(const ui::Words& words, const Subject& subject);

} // namespace tactus::client
