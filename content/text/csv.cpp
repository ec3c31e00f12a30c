#include "content/text/csv.h"

#include "base/trim.h"
#include "content/text/decimal.h"
#include "content/text/suggest.h"
#include "content/text/unicode.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace tactus::content {
namespace {

using CsvRecord = std::vector<CsvCell>;

constexpr std::size_t most_title_rows = 100;

std::string with_replaced(std::string_view text, std::string_view old, std::string_view replacement) {
    std::string result;
    for (std::size_t at = text.find(old); at != std::string_view::npos; at = text.find(old)) {
        result.append(text.substr(0, at)).append(replacement);
        text.remove_prefix(at + old.size());
    }
    return result.append(text);
}

/// Spreadsheets put no-break spaces in numbers, and pasted text brings them along.
std::string with_plain_spaces(std::string_view text) {
    return with_replaced(with_replaced(text, "\u00a0", " "), "\u202f", " ");
}

/// Splits a text into records, as RFC 4180 does.
struct CsvScanner {
    std::string_view text;
    std::size_t at = 0;
    char separator = ',';
    std::optional<std::size_t> bad_quote = std::nullopt; ///< Where a quoted cell starts that does not end properly.

    bool is_done() const { return at >= text.size() || bad_quote; }
    bool is_at_cell_end() const { return at >= text.size() || text[at] == separator || text[at] == '\n'; }

    void skip_spaces() {
        while (!is_at_cell_end() && (text[at] == ' ' || text[at] == '\t')) {
            ++at;
        }
    }

    CsvCell cell() {
        skip_spaces();
        const std::size_t start = at;
        std::string contents;
        if (text.substr(at).starts_with('"')) {
            std::size_t end = text.find('"', at + 1);
            while (end != std::string_view::npos && text.substr(end).starts_with("\"\"")) {
                end = text.find('"', end + 2);
            }
            at = end == std::string_view::npos ? text.size() : end + 1;
            skip_spaces();
            if (end == std::string_view::npos || !is_at_cell_end()) {
                bad_quote = start;
                return {};
            }
            contents = with_replaced(text.substr(start + 1, end - start - 1), "\"\"", "\"");
        } else {
            while (!is_at_cell_end()) {
                ++at;
            }
            contents = text.substr(start, at - start);
        }
        const std::string spaced = with_plain_spaces(contents);
        return {std::string(trimmed(spaced)), start};
    }

    /// The next one that is neither empty nor a comment. Empty at the end.
    CsvRecord record() {
        while (!is_done()) {
            CsvRecord cells;
            for (bool has_more = true; has_more;) {
                cells.push_back(cell());
                const bool is_ended = bad_quote || at >= text.size();
                has_more = !is_ended && text[at] == separator;
                at += is_ended ? 0 : 1;
            }
            const auto first = std::ranges::find_if(cells, [](const CsvCell& one) { return !one.text.empty(); });
            if (!bad_quote && first != cells.end() && !first->text.starts_with('#')) {
                return cells;
            }
        }
        return {};
    }
};

std::string heading_key(std::string_view heading) {
    std::string key = fold_case(heading);
    std::erase_if(key, [](char letter) { return letter == ' ' || letter == '_' || letter == '-' || letter == '\n'; });
    return key;
}

struct CsvHeader {
    CsvScanner rest;
    CsvRecord cells;
    std::size_t found = 0; ///< Of the columns that are wanted.
};

/// The row that has the most of `columns`, with the separator that gives it the most cells.
CsvHeader find_csv_header(std::string_view text, std::span<const std::string> columns) {
    std::string_view separators = ",;\t";
    std::size_t start = 0;
    const std::string_view first_line = text.substr(0, text.find('\n'));
    const std::string_view declared = first_line.substr(first_line.starts_with('"') ? 1 : 0);
    if (declared.size() > 4 && fold_case(declared.substr(0, 4)) == "sep=") {
        separators = declared.substr(4, 1);
        start = first_line.size();
    }
    CsvHeader best{{text, start, separators[0]}, {}};
    for (const char separator : separators) {
        CsvScanner scanner{text, start, separator};
        for (std::size_t row = 0; row < (columns.empty() ? 1 : most_title_rows) && !scanner.is_done(); ++row) {
            CsvRecord cells = scanner.record();
            std::vector<std::string> keys;
            for (const CsvCell& cell : cells) {
                keys.push_back(heading_key(cell.text));
            }
            const auto found = static_cast<std::size_t>(std::ranges::count_if(columns, [&](const std::string& column) {
                return std::ranges::find(keys, heading_key(column)) != keys.end();
            }));
            const bool is_wider = row == 0 && found == best.found && cells.size() > best.cells.size();
            if (found > best.found || is_wider || (best.cells.empty() && scanner.bad_quote)) {
                best = {scanner, std::move(cells), found};
            }
            if (found == columns.size()) {
                break;
            }
        }
    }
    return best;
}

/// As parse_fixed() takes it, if `text` is a number whose decimal mark is `mark`, and whose thousands may be set apart.
std::optional<std::string> number_with_mark(std::string_view text, char mark) {
    const std::size_t start = std::min(text.find_first_not_of("+-"), text.size());
    const std::string_view group_marks = mark == '.' ? ", '" : ". '";
    std::string plain(text.substr(0, start));
    std::size_t at = start;
    std::size_t run = 0; // Digits since the last group mark.
    bool is_grouped = false;
    for (; at < text.size(); ++at) {
        if (text[at] >= '0' && text[at] <= '9') {
            plain += text[at];
            ++run;
        } else if (group_marks.find(text[at]) == std::string_view::npos) {
            break;
        } else if (is_grouped ? run != 3 : (run == 0 || run > 3 || text[start] == '0')) {
            return std::nullopt;
        } else {
            is_grouped = true;
            run = 0;
        }
    }
    if (at < text.size() && text[at] == mark) {
        plain += '.';
        ++at;
    }
    plain += text.substr(at);
    const bool is_number = plain.find_first_not_of("+-.0123456789eE") == std::string::npos;
    return is_number && (!is_grouped || run == 3) ? std::optional(plain) : std::nullopt;
}

/// A cell without what a spreadsheet's number format adds, but for the marks between its digits.
std::string number_text(const CsvCell& cell) {
    std::string text = with_replaced(with_replaced(cell.text, "\u2212", "-"), "\u2019", "'");
    if (text.size() > 2 && text.starts_with('(') && text.ends_with(')')) {
        text = "-" + text.substr(1, text.size() - 2);
    }
    if (text.ends_with('%')) {
        text.pop_back();
        return std::string(trimmed(text)) + "e-2";
    }
    return text;
}

} // namespace

std::optional<CsvTable> CsvTable::read(const SourceText& source, std::span<const std::string> columns,
                                       Diagnostics& diagnostics) {
    CsvTable table(source, diagnostics);
    CsvHeader header = find_csv_header(source.text(), columns);
    table.separator_ = header.rest.separator;
    std::vector<CsvRecord> records;
    for (CsvRecord record = header.rest.record(); !record.empty(); record = header.rest.record()) {
        records.push_back(std::move(record));
    }
    if (header.rest.bad_quote) {
        table.error({"", *header.rest.bad_quote},
                    "this cell's quotes do not close at its end; write a \" in it as \"\"");
        return std::nullopt;
    }
    if (header.cells.empty() || source.text().find_first_not_of(",;\t\n ") == std::string::npos) {
        diagnostics.error({source.path()}, "this table is empty; its first row names the columns");
        return std::nullopt;
    }

    bool is_good = true;
    const auto refuse = [&](const CsvCell& cell, std::string message) {
        table.error(cell, std::move(message));
        is_good = false;
    };
    std::vector<std::string> headings;
    for (const CsvCell& cell : header.cells) {
        headings.push_back(heading_key(cell.text));
    }
    std::vector<std::size_t> places;
    for (const std::string& column : columns) {
        const auto found = std::ranges::find(headings, heading_key(column));
        if (found == headings.end()) {
            Suggester suggester(column);
            for (const CsvCell& cell : header.cells) {
                suggester.consider(cell.text);
            }
            const std::string hint = suggester.best().empty() ? "" : fmt::format(", but has '{}'", suggester.best());
            refuse(header.cells[0], fmt::format("the header has no column '{}'{}", column, hint));
        } else if (const auto again = std::find(found + 1, headings.end(), *found); again != headings.end()) {
            refuse(header.cells[static_cast<std::size_t>(again - headings.begin())],
                   fmt::format("the header has two columns '{}'", column));
        }
        places.push_back(static_cast<std::size_t>(found - headings.begin()));
    }
    if (!is_good) {
        return std::nullopt;
    }

    const auto first_filled = [](const CsvRecord& record, std::size_t from) {
        while (from < record.size() && record[from].text.empty()) {
            ++from;
        }
        return from;
    };
    std::size_t first = first_filled(header.cells, 0);
    for (const CsvRecord& record : records) {
        first = std::min(first, first_filled(record, 0));
    }
    // Someone has moved a column of values in front of the names.
    const auto named = static_cast<std::size_t>(std::ranges::find(headings, "name") - headings.begin());
    if (named < headings.size() && std::ranges::count(places, first) != 0 && std::ranges::count(places, named) == 0) {
        first = named;
    }
    for (const CsvRecord& record : records) {
        // Some programs leave out a row's last cells if they are empty.
        const auto cell = [&](std::size_t place) {
            return place < record.size() ? record[place] : CsvCell{"", record.back().offset};
        };
        if (const std::size_t extra = first_filled(record, headings.size()); extra < record.size()) {
            refuse(record[extra], fmt::format("this row has more cells than the header's {}; put quotes round a cell "
                                              "that has a '{}' in it",
                                              headings.size(), table.separator_));
        } else if (cell(first).text.empty()) {
            refuse(cell(first), "this row has no name");
        }
        CsvRow& row = table.rows_.emplace_back(CsvRow{cell(first), {}});
        for (const std::size_t place : places) {
            row.cells.push_back(cell(place));
        }
    }
    table.find_decimal_mark();
    return is_good ? std::optional(std::move(table)) : std::nullopt;
}

void CsvTable::find_decimal_mark() {
    bool has_points = false;
    bool has_commas = false;
    for (const CsvRow& row : rows_) {
        for (const CsvCell& cell : row.cells) {
            const auto is_number = [text = number_text(cell)](char mark) {
                const std::optional<std::string> plain = number_with_mark(text, mark);
                return plain && parse_fixed(*plain);
            };
            has_points = has_points || (is_number('.') && !is_number(','));
            has_commas = has_commas || (is_number(',') && !is_number('.'));
        }
    }
    if (has_points != has_commas) {
        decimal_mark_ = has_points ? '.' : ',';
    } else if (!has_points && separator_ == ',') {
        decimal_mark_ = '.';
    }
}

std::optional<std::string> CsvTable::plain_number(const CsvCell& cell, bool is_whole) const {
    const std::string text = number_text(cell);
    std::optional<std::string> with_point = number_with_mark(text, '.');
    std::optional<std::string> with_comma = number_with_mark(text, ',');
    if (!with_point || !with_comma || with_point == with_comma) {
        return with_point ? std::move(with_point) : std::move(with_comma).value_or("");
    }
    if (decimal_mark_ != 0 || (separator_ == ';' && text.find(',') != std::string::npos)) {
        return decimal_mark_ == '.' ? with_point : with_comma;
    }
    const bool has_point = text.find('.') != std::string::npos;
    const std::string& whole = has_point ? *with_comma : *with_point;
    if (is_whole && !text.ends_with("000")) { // The other reading has a fraction.
        return whole;
    }
    const std::string& fraction = has_point ? *with_point : *with_comma;
    error(cell,
          fmt::format("'{}' could be {} or {}; write it as {} or as {}0", cell.text, whole, fraction, whole, text));
    return std::nullopt;
}

std::optional<std::int64_t> CsvTable::integer(const CsvCell& cell) const {
    const std::optional<std::string> plain = plain_number(cell, true);
    if (!plain) {
        return std::nullopt;
    }
    const std::size_t point = plain->find('.');
    const bool has_zeros = point != std::string::npos && plain->find_first_not_of('0', point + 1) == std::string::npos;
    const std::optional<std::int64_t> value = parse_integer(has_zeros ? plain->substr(0, point) : *plain);
    if (value) {
        return value;
    }
    // A spreadsheet rounds what it shows with an exponent, so digits may be lost.
    const bool is_rounded = parse_fixed(*plain) && cell.text.find_first_of("eE") != std::string::npos;
    error(cell, cell.text.empty() ? "this cell is empty; expected a whole number"
                                  : fmt::format("expected a whole number, not '{}'{}", cell.text,
                                                is_rounded ? "; format the column to show all of its digits" : ""));
    return std::nullopt;
}

std::optional<sim::Fixed> CsvTable::fixed(const CsvCell& cell) const {
    const std::optional<std::string> plain = plain_number(cell, false);
    const std::optional<sim::Fixed> value = plain ? parse_fixed(*plain) : std::nullopt;
    if (plain && !value) {
        error(cell, cell.text.empty() ? "this cell is empty; expected a number"
                                      : fmt::format("expected a number that a fixed can hold, not '{}'", cell.text));
    }
    return value;
}

std::optional<bool> CsvTable::boolean(const CsvCell& cell) const {
    // A spreadsheet writes TRUE and FALSE in its user's language.
    static constexpr std::array<std::string_view, 16> truths = {
        "true", "1",    "yes",    "y",      "wahr", "vrai", "verdadero", "verdadeiro",
        "vero", "waar", "prawda", "pravda", "sant", "sand", "tosi",      "истина"};
    static constexpr std::array<std::string_view, 14> falsehoods = {"false",  "0",     "no",      "n",     "falsch",
                                                                    "faux",   "falso", "onwaar",  "fałsz", "nepravda",
                                                                    "falskt", "falsk", "epätosi", "ложь"};
    const std::string word = fold_case(cell.text);
    if (std::ranges::find(truths, word) != truths.end()) {
        return true;
    }
    if (std::ranges::find(falsehoods, word) != falsehoods.end()) {
        return false;
    }
    error(cell, cell.text.empty() ? "this cell is empty; expected TRUE or FALSE"
                                  : fmt::format("expected TRUE or FALSE, not '{}'", cell.text));
    return std::nullopt;
}

void CsvTable::error(const CsvCell& cell, std::string message) const {
    const Location where = source_->locate(cell.offset);
    diagnostics_->error(where, std::move(message), std::string(source_->line(where.line)));
}

} // namespace tactus::content
