#include "content/text/diagnostics.h"

#include "content/text/unicode.h"

#include <fmt/format.h>

namespace tactus::content {
namespace {

/// The line and a caret below it. Of a very long line, only the part around the column.
std::string excerpt(std::string_view line, int column) {
    constexpr int reach = 100; // Characters on each side of the caret.
    std::string shown;
    std::string indent;
    for (int at = 1; !line.empty() && at < column + reach; ++at) {
        const Character next = first_character(line);
        if (at >= column - reach) {
            const bool is_tab = next.code == '\t';
            const std::string text = is_tab ? "\t" : printable(line.substr(0, next.size));
            shown += text;
            if (at < column) {
                indent += is_tab ? text : std::string(display_width(text), ' ');
            }
        }
        line.remove_prefix(next.size);
    }
    return fmt::format("\n    {}\n    {}^", shown, indent);
}

} // namespace

std::string to_string(const Location& where) {
    const std::string path = printable(where.path);
    return where.line > 0 ? fmt::format("{}:{}:{}", path, where.line, where.column) : path;
}

std::string to_string(const Diagnostic& diagnostic) {
    std::string text = to_string(diagnostic.where);
    text += text.empty() ? "" : ": ";
    text += diagnostic.severity == Severity::warning ? "warning: " : "";
    text += printable(diagnostic.message);
    if (!diagnostic.source_line.empty()) {
        text += excerpt(diagnostic.source_line, diagnostic.where.column);
    }
    return text;
}

void Diagnostics::add(Diagnostic diagnostic) {
    std::size_t& count = diagnostic.severity == Severity::error ? error_count_ : warning_count_;
    if (count >= max_kept) {
        ++count;
    } else if (seen_.insert(to_string(diagnostic)).second) {
        ++count;
        kept_.push_back(std::move(diagnostic));
    }
}

void Diagnostics::error(Location where, std::string message, std::string source_line) {
    add({Severity::error, std::move(where), std::move(message), std::move(source_line)});
}

void Diagnostics::warning(Location where, std::string message, std::string source_line) {
    add({Severity::warning, std::move(where), std::move(message), std::move(source_line)});
}

void Diagnostics::append(const Diagnostics& other) {
    for (const Diagnostic& diagnostic : other.kept_) {
        add(diagnostic);
    }
    error_count_ += other.error_count_ > max_kept ? other.error_count_ - max_kept : 0;
    warning_count_ += other.warning_count_ > max_kept ? other.warning_count_ - max_kept : 0;
}

std::string Diagnostics::text() const {
    std::string result;
    for (const Diagnostic& diagnostic : kept_) {
        result += to_string(diagnostic) + "\n";
    }
    if (const std::size_t dropped = error_count_ + warning_count_ - kept_.size(); dropped > 0) {
        result += fmt::format("and {} more\n", dropped);
    }
    return result;
}

} // namespace tactus::content
