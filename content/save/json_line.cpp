#include "content/save/json_line.h"

#include <algorithm>

namespace tactus::content {
namespace {

void append_json(std::string& text, const SaveJson& value) {
    if (value.is_string()) {
        text += json_string(value.get_ref<const std::string&>());
    } else if (value.is_number_unsigned()) {
        text += std::to_string(value.get<std::uint64_t>());
    } else if (!value.is_structured()) {
        text += value.dump();
    } else {
        text += value.is_object() ? '{' : '[';
        for (auto item = value.begin(); item != value.end(); ++item) {
            text += item == value.begin() ? "" : ", ";
            if (value.is_object()) {
                text.append(json_string(item.key())).append(": ");
            }
            append_json(text, *item);
        }
        text += value.is_object() ? '}' : ']';
    }
}

} // namespace

std::string json_string(const std::string& text) {
    // Nearly all of a save's strings are plain names, and the library allocates a serializer for each call.
    if (std::ranges::all_of(text, [](char c) { return c >= ' ' && c <= '~' && c != '"' && c != '\\'; })) {
        return '"' + text + '"';
    }
    return SaveJson(text).dump(-1, ' ', false, SaveJson::error_handler_t::replace);
}

std::string json_line(const SaveJson& value) {
    std::string text;
    append_json(text, value);
    return text;
}

} // namespace tactus::content
