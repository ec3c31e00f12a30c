#include "cli/dap/request.h"

#include <nlohmann/json.hpp>

namespace tactus::cli::dap {

Result<Request> Request::parse(std::string_view body) {
    auto json = std::make_shared<const nlohmann::json>(nlohmann::json::parse(body, nullptr, false));
    return json->is_object() ? Result<Request>(Request(std::move(json))) : Error{"a message must be a JSON object"};
}

Request Request::operator[](const std::string& key) const {
    if (!json_ || !json_->contains(key)) {
        return Request(nullptr);
    }
    return Request({json_, &json_->at(key)});
}

bool Request::exists() const {
    return json_ && !json_->is_null();
}

std::string Request::text() const {
    return json_ && json_->is_string() ? json_->get<std::string>() : "";
}

std::optional<std::uint64_t> Request::number() const {
    return json_ && json_->is_number_unsigned() ? std::optional(json_->get<std::uint64_t>()) : std::nullopt;
}

bool Request::is_true() const {
    return json_ && json_->is_boolean() && json_->get<bool>();
}

bool Request::is_false() const {
    return json_ && json_->is_boolean() && !json_->get<bool>();
}

std::vector<Request> Request::items() const {
    std::vector<Request> items;
    for (std::size_t index = 0; json_ && json_->is_array() && index < json_->size(); ++index) {
        items.push_back(Request({json_, &json_->at(index)}));
    }
    return items;
}

} // namespace tactus::cli::dap
