#pragma once

#include "base/printable.h"

#include <cstddef>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace tactus::content {

/// A place in a file. Lines and columns count from 1, columns in characters; line 0 means the whole file.
struct Location {
    std::string path;
    int line = 0;
    int column = 0;
};

enum class Severity { warning, error };

struct Diagnostic {
    Severity severity = Severity::error;
    Location where;
    std::string message;
    std::string source_line; ///< If not empty, shown below the message with a caret under the column.
};

/// `path:line:column`, or `path` for a whole file.
std::string to_string(const Location& where);

/// `path:line:column: message`, with `warning: ` before a warning's message. No final newline.
std::string to_string(const Diagnostic& diagnostic);

using tactus::printable;

/// Every problem of one run, in the order found. A repeat of an earlier one is dropped.
class Diagnostics {
public:
    /// Of each severity, more than this are counted but not kept.
    static constexpr std::size_t max_kept = 1000;

    void add(Diagnostic diagnostic);
    void error(Location where, std::string message, std::string source_line = {});
    void warning(Location where, std::string message, std::string source_line = {});
    void append(const Diagnostics& other);

    const std::vector<Diagnostic>& all() const { return kept_; }
    bool has_errors() const { return error_count_ > 0; }
    std::size_t error_count() const { return error_count_; }
    std::size_t warning_count() const { return warning_count_; }

    /// Everything, ready for standard error: empty, or lines that each end in a newline.
    std::string text() const;

private:
    std::vector<Diagnostic> kept_;
    std::set<std::string> seen_;
    std::size_t error_count_ = 0;
    std::size_t warning_count_ = 0;
};

} // namespace tactus::content
