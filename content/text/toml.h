#pragma once

#include "content/text/diagnostics.h"
#include "content/text/source_text.h"
#include "sim/fixed.h"

#include <cstdint>
#include <filesystem>
#include <limits>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace tactus::content {

struct TomlDocument;

/// A TOML file's text, with spaces in place of its comments.
std::string without_toml_comments(std::string text);

/// A value in a TomlFile, which must outlive it, or the absence of one. A getter gives nothing for an absent value;
/// for one of the wrong type or range it reports an error too. So reading never needs to stop early:
///
///     rate = root["tick_rate"].integer(1, 1000).value_or(60);
///     name = root["name"].required().string().value_or("");
class TomlValue {
public:
    /// Whether the file has this value.
    explicit operator bool() const { return node_ != nullptr; }

    /// A table's member. Asking makes the key a known one, so ask for every key that is allowed.
    TomlValue operator[](std::string_view key) const;

    /// Reports an error if the value is absent.
    TomlValue required() const;

    bool is_string() const;
    bool is_integer() const;
    bool is_number() const; ///< With or without a decimal point.
    bool is_boolean() const;
    bool is_array() const;
    bool is_table() const;

    std::optional<std::string> string() const;
    std::optional<bool> boolean() const;
    std::optional<std::int64_t> integer(std::int64_t min = std::numeric_limits<std::int64_t>::min(),
                                        std::int64_t max = std::numeric_limits<std::int64_t>::max()) const;
    /// Any number, read exactly from its digits.
    std::optional<sim::Fixed> fixed() const;
    /// Which of these strings it is.
    std::optional<std::size_t> choice(const std::vector<std::string_view>& names) const;

    /// An array's items.
    std::vector<TomlValue> items() const;
    /// The same, but a single value counts as an array of one.
    std::vector<TomlValue> one_or_more() const;
    /// The members of a table whose keys the user chooses, in the file's order.
    std::vector<std::pair<std::string, TomlValue>> entries() const;

    /// Such as `view.size[0]`.
    const std::string& name() const { return name_; }
    /// Where the value starts; for an absent one, where its table does.
    Location where() const;

    /// Reports a problem here, showing the line.
    void error(std::string message) const;
    void warning(std::string message) const;

private:
    friend class TomlFile;
    TomlValue(TomlDocument* document, const void* node, const void* parent, std::string name);
    TomlValue member(const void* node, std::string_view key) const;
    /// False if absent; false after an error if not `fits`.
    bool expect(bool fits, std::string_view what) const;

    TomlDocument* document_;
    const void* node_;   ///< toml++'s node, whose header is too heavy to include here.
    const void* parent_; ///< The nearest enclosing node that exists.
    std::string name_;
};

/// One of our own TOML files, read strictly. `diagnostics` must outlive it.
class TomlFile {
public:
    static std::optional<TomlFile> read(const std::filesystem::path& path, Diagnostics& diagnostics);
    static std::optional<TomlFile> parse(SourceText source, Diagnostics& diagnostics);

    TomlValue root() const;
    const SourceText& source() const;

    /// Call this last. In each table that was read, every key that nobody asked for is an error, with a suggestion.
    void report_unknown_keys() const;

private:
    std::shared_ptr<TomlDocument> document_;
};

} // namespace tactus::content
