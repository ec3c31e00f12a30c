#include "cli/common/json.h"

#include "base/assert.h"

#include <nlohmann/json.hpp>

#include <algorithm>

namespace tactus::cli {

Json::Json(double value) : text_(nlohmann::json(value).dump()) {}

Json::Json(std::string_view text) {
    // A trace writes millions of plain names.
    const bool is_plain =
        std::ranges::all_of(text, [](char byte) { return byte >= ' ' && byte <= '~' && byte != '"' && byte != '\\'; });
    text_ = is_plain ? '"' + std::string(text) + '"'
                     : nlohmann::json(text).dump(-1, ' ', true, nlohmann::json::error_handler_t::replace);
}

Json Json::verbatim(std::string text) {
    Json json;
    json.text_ = std::move(text);
    return json;
}

Json& Json::add(std::string_view key, const Json& value) {
    TACTUS_ASSERT(text_.back() == '}');
    return insert(Json(key).text_ + ':' + value.text_);
}

Json& Json::push(const Json& value) {
    TACTUS_ASSERT(text_.back() == ']');
    return insert(value.text_);
}

Json& Json::insert(std::string_view entry) {
    const char closer = text_.back();
    text_.pop_back();
    text_.append(text_.size() > 1 ? "," : "").append(entry).push_back(closer);
    return *this;
}

} // namespace tactus::cli
