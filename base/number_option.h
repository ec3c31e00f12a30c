#pragma once

#include "base/parse_number.h"

#include <CLI/CLI.hpp>

#include <cstdint>
#include <limits>
#include <string>

namespace tactus {

/// For a program's option, with transform(). Left to itself, CLI11 would read "010" as octal, wrap "-1", and take
/// "nan" to be in any range.
template <typename Number = std::uint64_t>
CLI::Validator between(std::uint64_t least, std::uint64_t most = std::numeric_limits<std::uint64_t>::max()) {
    const auto check = [=](std::string& text) -> std::string {
        const std::optional<Number> value = parse_number<Number>(text);
        if (!value || !(*value >= static_cast<Number>(least) && *value <= static_cast<Number>(most))) {
            return "expected a number from " + std::to_string(least) + " to " + std::to_string(most) + ", but found '" +
                   text + "'";
        }
        if constexpr (std::integral<Number>) {
            text = std::to_string(*value);
        }
        return "";
    };
    return {check, ""};
}

} // namespace tactus
