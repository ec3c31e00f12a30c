#pragma once

#include "base/result.h"
#include "client/app/core/match_tools.h"
#include "sim/canonical/describe.h"

namespace tactus::client {

/// A new value for something that the inspector lists.
struct ValueEdit {
    Inspected owner;
    std::string name; ///< As sim::NamedValue has it.
    std::string text;
    std::vector<sim::Input> inputs;
};

/// Whether it is worth offering a box for. parse_edit() has the last word.
bool looks_editable(const Inspected& owner, const sim::NamedValue& value);

/// Checks `text` against the value's type and range. The error says what would have been accepted. `waiting`
/// have yet to reach the world, and may share a cell with it.
Result<ValueEdit> parse_edit(const sim::State& world, const sim::Game& game, const Inspected& owner,
                             const std::string& name, const std::string& text, std::span<const ValueEdit> waiting);

} // namespace tactus::client
