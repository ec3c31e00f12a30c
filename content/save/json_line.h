#pragma once

#include <nlohmann/json.hpp>

#include <string>

namespace tactus::content {

using SaveJson = nlohmann::json;

/// In quotes, with JSON's escapes.
std::string json_string(const std::string& text);

/// On one line, with a space after each comma and colon.
std::string json_line(const SaveJson& value);

} // namespace tactus::content
