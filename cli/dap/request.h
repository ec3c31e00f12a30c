#pragma once

#include "base/result.h"

#include <nlohmann/json_fwd.hpp>

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace tactus::cli::dap {

/// A message from an editor, or a part of one. What is missing, or is of another type, reads as nothing.
class Request {
public:
    static Result<Request> parse(std::string_view body);

    Request operator[](const std::string& key) const;
    bool exists() const;
    std::string text() const;
    std::optional<std::uint64_t> number() const;
    bool is_true() const;
    bool is_false() const;
    std::vector<Request> items() const;

private:
    explicit Request(std::shared_ptr<const nlohmann::json> json) : json_(std::move(json)) {}

    std::shared_ptr<const nlohmann::json> json_; ///< It shares the whole message. Null if it is missing.
};

} // namespace tactus::cli::dap
