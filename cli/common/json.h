#pragma once

#include <concepts>
#include <string>
#include <string_view>

namespace tactus::cli {

/// A JSON value on one line, built up as text, so that fixed-point numbers keep their exact digits.
class Json {
public:
    Json() = default; ///< null
    Json(bool value) : text_(value ? "true" : "false") {}
    Json(std::integral auto value) : text_(std::to_string(value)) {}
    Json(double value);
    /// Bytes that are not UTF-8 become U+FFFD.
    Json(std::string_view text);
    Json(const std::string& text) : Json(std::string_view(text)) {}
    Json(const char* text) : Json(std::string_view(text)) {}

    /// `text` is JSON already.
    static Json verbatim(std::string text);
    static Json object() { return verbatim("{}"); }
    static Json array() { return verbatim("[]"); }
    static Json array(const auto& items) {
        Json list = array();
        for (const auto& item : items) {
            list.push(item);
        }
        return list;
    }

    /// For an object. Keys keep their order.
    Json& add(std::string_view key, const Json& value);
    /// For an array.
    Json& push(const Json& value);

    const std::string& text() const { return text_; }

private:
    Json& insert(std::string_view entry);

    std::string text_ = "null";
};

} // namespace tactus::cli
