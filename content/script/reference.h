#pragma once

#include "sim/script/builtin.h"

#include <string>
#include <string_view>
#include <vector>

namespace tactus::content {

/// What the reference page says of one builtin or field.
struct ReferenceEntry {
    std::string_view name;
    std::string usage;
    std::string_view summary;              ///< Markdown.
    const sim::Builtin* builtin = nullptr; ///< Null for a field.
};

const std::vector<ReferenceEntry>& reference_entries();

} // namespace tactus::content
