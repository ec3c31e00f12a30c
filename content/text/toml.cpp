#include "content/text/toml.h"

#include "content/text/decimal.h"
#include "content/text/suggest.h"

#include <fmt/format.h>
#include <toml++/toml.h>

#include <algorithm>
#include <map>

namespace tactus::content {

struct TomlDocument {
    struct Visit {
        std::string name;
        std::vector<std::string> known_keys; ///< In the order asked.
        bool takes_any_key = false;
    };

    SourceText source;
    Diagnostics* diagnostics = nullptr;
    toml::table root;
    std::map<const toml::table*, Visit> visits;

    Location locate(const toml::source_region& region) const {
        return {source.path(), std::max(1, static_cast<int>(region.begin.line)),
                std::max(1, static_cast<int>(region.begin.column))};
    }

    void report(Severity severity, const Location& where, std::string message) const {
        diagnostics->add({severity, where, std::move(message), std::string(source.line(where.line))});
    }
};

namespace {

const toml::node& node_of(const void* node) {
    return *static_cast<const toml::node*>(node);
}

const char* describe(const toml::node& node) {
    switch (node.type()) {
    case toml::node_type::table:
        return "a table";
    case toml::node_type::array:
        return "an array";
    case toml::node_type::string:
        return "a string";
    case toml::node_type::integer:
        return "a whole number";
    case toml::node_type::floating_point:
        return "a decimal number";
    case toml::node_type::boolean:
        return "a boolean";
    default:
        return "a date or time";
    }
}

template <typename Names>
std::string hint_or_list(std::string_view name, const Names& names) {
    std::string hint = did_you_mean(name, names);
    if (hint.empty()) {
        for (const auto& known : names) {
            hint += fmt::format("{}'{}'", hint.empty() ? "; expected one of " : ", ", known);
        }
    }
    return hint;
}

/// The offset of the last quote of the string that starts at `start`.
std::size_t end_of_toml_string(std::string_view text, std::size_t start) {
    const bool is_long = text.substr(start, 3) == std::string(3, text[start]);
    const std::string_view quote = text.substr(start, is_long ? 3 : 1);
    std::size_t i = start + quote.size();
    for (; i < text.size() && !text.substr(i).starts_with(quote); ++i) {
        if (text[i] == '\n' && !is_long) {
            break;
        }
        i += text[i] == '\\' && quote[0] == '"' ? 1U : 0U;
    }
    return i + quote.size() - 1;
}

/// toml++ limits the nesting of values, but recurses once for each part of a dotted key, however many there are.
std::optional<std::size_t> find_overlong_key(std::string_view text) {
    constexpr int max_key_parts = 64;
    int parts = 1;
    for (std::size_t i = 0; i < text.size(); ++i) {
        if (text[i] == '"' || text[i] == '\'') {
            i = end_of_toml_string(text, i);
        } else if (text[i] == '#') {
            i = std::min(text.find('\n', i), text.size()) - 1;
        } else if (text[i] == '\n' || text[i] == ',' || text[i] == '=') {
            parts = 1;
        } else if (text[i] == '.' && ++parts > max_key_parts) {
            return i;
        }
    }
    return std::nullopt;
}

} // namespace

std::string without_toml_comments(std::string text) {
    for (std::size_t i = 0; i < text.size(); ++i) {
        if (text[i] == '"' || text[i] == '\'') {
            i = end_of_toml_string(text, i);
        } else if (text[i] == '#') {
            for (; i < text.size() && text[i] != '\n'; ++i) {
                text[i] = ' ';
            }
        }
    }
    return text;
}

TomlValue::TomlValue(TomlDocument* document, const void* node, const void* parent, std::string name)
    : document_(document), node_(node), parent_(parent), name_(std::move(name)) {}

TomlValue TomlValue::member(const void* node, std::string_view key) const {
    return {document_, node, node_ ? node_ : parent_, fmt::format("{}{}{}", name_, name_.empty() ? "" : ".", key)};
}

bool TomlValue::expect(bool fits, std::string_view what) const {
    if (node_ && !fits) {
        error(fmt::format("'{}' is {}; expected {}", name_, describe(node_of(node_)), what));
    }
    return fits;
}

TomlValue TomlValue::operator[](std::string_view key) const {
    if (!expect(is_table(), "a table")) {
        return member(nullptr, key);
    }
    const toml::table* table = node_of(node_).as_table();
    TomlDocument::Visit& visit = document_->visits[table];
    visit.name = name_;
    if (std::ranges::find(visit.known_keys, key) == visit.known_keys.end()) {
        visit.known_keys.emplace_back(key);
    }
    return member(table->get(key), key);
}

TomlValue TomlValue::required() const {
    if (!node_ && node_of(parent_).is_table()) { // A parent of another type has been reported already.
        document_->diagnostics->error(where(), fmt::format("'{}' is missing", name_));
    }
    return *this;
}

bool TomlValue::is_string() const {
    return node_ && node_of(node_).is_string();
}

bool TomlValue::is_integer() const {
    return node_ && node_of(node_).is_integer();
}

bool TomlValue::is_number() const {
    return node_ && node_of(node_).is_number();
}

bool TomlValue::is_boolean() const {
    return node_ && node_of(node_).is_boolean();
}

bool TomlValue::is_array() const {
    return node_ && node_of(node_).is_array();
}

bool TomlValue::is_table() const {
    return node_ && node_of(node_).is_table();
}

std::optional<std::string> TomlValue::string() const {
    return expect(is_string(), "a string in quotes") ? node_of(node_).value<std::string>() : std::nullopt;
}

std::optional<bool> TomlValue::boolean() const {
    return expect(is_boolean(), "true or false") ? node_of(node_).value<bool>() : std::nullopt;
}

std::optional<std::int64_t> TomlValue::integer(std::int64_t min, std::int64_t max) const {
    if (!expect(is_integer(), "a whole number")) {
        return std::nullopt;
    }
    const std::int64_t value = node_of(node_).as_integer()->get();
    if (value < min || value > max) {
        const bool has_top = max < std::numeric_limits<std::int64_t>::max();
        error(fmt::format("'{}' is {}; expected {} {}", name_, value, min,
                          has_top ? fmt::format("to {}", max) : "or more"));
        return std::nullopt;
    }
    return value;
}

std::optional<sim::Fixed> TomlValue::fixed() const {
    if (!expect(is_number(), "a number")) {
        return std::nullopt;
    }
    std::string digits;
    if (is_integer()) {
        digits = std::to_string(node_of(node_).as_integer()->get());
    } else {
        const Location start = where();
        const SourceText& source = document_->source;
        const auto rest = std::string_view(source.text()).substr(source.offset_of(start.line, start.column));
        digits = rest.substr(0, rest.find_first_not_of("0123456789+-._eE"));
        std::erase(digits, '_');
    }
    const std::optional<sim::Fixed> value = parse_fixed(digits);
    if (!value) {
        error(fmt::format("'{}' is out of range; expected a number between -1.4e14 and 1.4e14", name_));
    }
    return value;
}

std::optional<std::size_t> TomlValue::choice(const std::vector<std::string_view>& names) const {
    const std::optional<std::string> text = string();
    if (!text) {
        return std::nullopt;
    }
    const auto found = std::ranges::find(names, *text);
    if (found == names.end()) {
        error(fmt::format("'{}' cannot be '{}'{}", name_, *text, hint_or_list(*text, names)));
        return std::nullopt;
    }
    return static_cast<std::size_t>(found - names.begin());
}

std::vector<TomlValue> TomlValue::items() const {
    std::vector<TomlValue> result;
    if (expect(is_array(), "an array")) {
        for (const toml::node& item : *node_of(node_).as_array()) {
            result.push_back({document_, &item, node_, fmt::format("{}[{}]", name_, result.size())});
        }
    }
    return result;
}

std::vector<TomlValue> TomlValue::one_or_more() const {
    return node_ && !is_array() ? std::vector{*this} : items();
}

std::vector<std::pair<std::string, TomlValue>> TomlValue::entries() const {
    std::vector<std::pair<std::string, TomlValue>> result;
    if (!expect(is_table(), "a table")) {
        return result;
    }
    const toml::table* table = node_of(node_).as_table();
    document_->visits[table].takes_any_key = true;
    std::multimap<toml::source_position, const toml::key*> keys;
    for (const auto& [key, node] : *table) {
        keys.emplace(key.source().begin, &key);
    }
    for (const auto& [position, key] : keys) {
        result.emplace_back(key->str(), member(table->get(key->str()), key->str()));
    }
    return result;
}

Location TomlValue::where() const {
    return document_->locate(node_of(node_ ? node_ : parent_).source());
}

void TomlValue::error(std::string message) const {
    document_->report(Severity::error, where(), std::move(message));
}

void TomlValue::warning(std::string message) const {
    document_->report(Severity::warning, where(), std::move(message));
}

std::optional<TomlFile> TomlFile::read(const std::filesystem::path& path, Diagnostics& diagnostics) {
    std::optional<SourceText> source = read_text(path, diagnostics);
    return source ? parse(std::move(*source), diagnostics) : std::nullopt;
}

std::optional<TomlFile> TomlFile::parse(SourceText source, Diagnostics& diagnostics) {
    TomlFile file;
    file.document_ = std::make_shared<TomlDocument>(TomlDocument{std::move(source), &diagnostics});
    TomlDocument& document = *file.document_;
    if (const std::optional<std::size_t> offset = find_overlong_key(document.source.text())) {
        diagnostics.error(document.source.locate(*offset), "this key has too many parts; the limit is 64");
        return std::nullopt;
    }
    try {
        document.root = toml::parse(document.source.text());
    } catch (const toml::parse_error& error) {
        std::string message(error.description());
        if (message.find("escape sequence") != std::string::npos || message.find("unicode") != std::string::npos) {
            message += "; write a path with / or in 'single quotes'";
        }
        document.report(Severity::error, document.locate(error.source()), std::move(message));
        return std::nullopt;
    }
    return file;
}

TomlValue TomlFile::root() const {
    const toml::node* root = &document_->root;
    return {document_.get(), root, root, ""};
}

const SourceText& TomlFile::source() const {
    return document_->source;
}

void TomlFile::report_unknown_keys() const {
    std::map<std::pair<int, int>, std::string> messages; // By line and column.
    for (const auto& [table, visit] : document_->visits) {
        for (const auto& [key, node] : *table) {
            if (!visit.takes_any_key && std::ranges::find(visit.known_keys, key.str()) == visit.known_keys.end()) {
                const Location where = document_->locate(key.source());
                const std::string within = visit.name.empty() ? "" : fmt::format(" in '{}'", visit.name);
                messages[{where.line, where.column}] =
                    fmt::format("unknown key '{}'{}{}", key.str(), within, hint_or_list(key.str(), visit.known_keys));
            }
        }
    }
    for (const auto& [position, message] : messages) {
        document_->report(Severity::error, {document_->source.path(), position.first, position.second}, message);
    }
}

} // namespace tactus::content
