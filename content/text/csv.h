#pragma once

#include "content/text/source_text.h"
#include "sim/fixed.h"

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace tactus::content {

struct CsvCell {
    std::string text;       ///< Without its quotes, or the spaces round it.
    std::size_t offset = 0; ///< In the file's text.
};

struct CsvRow {
    CsvCell name;               ///< From the first column, or if that was asked for, one headed `name`. Never empty.
    std::vector<CsvCell> cells; ///< One for each column that was asked for, in that order. They may be empty.
};

/// A table from a spreadsheet. It refers to the text and the diagnostics that it was read with.
class CsvTable {
public:
    /// The header is the first row that has all of `columns`, in any order and letter case, with spaces for `_`. Rows
    /// above it, other columns, empty rows and rows that start with `#` are passed over. Cells are separated by commas,
    /// semicolons or tabs, or by what a first line of `sep=` gives. Nothing if there is an error.
    static std::optional<CsvTable> read(const SourceText& source, std::span<const std::string> columns,
                                        Diagnostics& diagnostics);

    const std::vector<CsvRow>& rows() const { return rows_; }

    // Each reports an error at the cell if it gives nothing, as it does for an empty one.
    std::optional<std::int64_t> integer(const CsvCell& cell) const;
    std::optional<sim::Fixed> fixed(const CsvCell& cell) const;
    std::optional<bool> boolean(const CsvCell& cell) const;

    void error(const CsvCell& cell, std::string message) const;

private:
    CsvTable(const SourceText& source, Diagnostics& diagnostics) : source_(&source), diagnostics_(&diagnostics) {}

    void find_decimal_mark();
    std::optional<std::string> plain_number(const CsvCell& cell, bool is_whole) const;

    const SourceText* source_;
    Diagnostics* diagnostics_;
    std::vector<CsvRow> rows_;
    char separator_ = ',';
    char decimal_mark_ = 0; ///< 0 if the file's numbers do not show it.
};

} // namespace tactus::content
