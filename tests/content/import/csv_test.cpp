#include "content/text/csv.h"

#include <fmt/format.h>
#include <gtest/gtest.h>

namespace tactus::content {
namespace {

/// The rows of a table of an int, a fixed and a bool, or else its errors.
std::string csv_rows(std::string bytes) {
    Diagnostics diagnostics;
    const std::optional<SourceText> source = decode_text("foes.csv", std::move(bytes), diagnostics);
    const std::vector<std::string> columns = {"max_health", "pace", "flies"};
    std::string rows;
    if (const std::optional<CsvTable> table = source ? CsvTable::read(*source, columns, diagnostics) : std::nullopt) {
        for (const CsvRow& row : table->rows()) {
            const std::int64_t health = table->integer(row.cells[0]).value_or(0);
            const auto pace = static_cast<double>(table->fixed(row.cells[1]).value_or(sim::Fixed{}).raw) / 65536;
            rows += fmt::format("{} {} {} {}|", row.name.text, health, pace, table->boolean(row.cells[2]) == true);
        }
    }
    if (diagnostics.has_errors()) {
        return to_string(diagnostics.all()[0].where) + ": " + diagnostics.all()[0].message;
    }
    return rows;
}

TEST(Csv, ReadsATableHoweverASpreadsheetSavedIt) {
    const std::string tabs = "name\tmax_health\tpace\tflies\r\nbat\t1200\t1.5\tTRUE\r\nrat\t-3\t0.25\tFALSE\r\n";
    std::string utf16 = "\xff\xfe";
    for (const char letter : tabs) {
        utf16 += {letter, '\0'};
    }
    for (const std::string& file : std::vector<std::string>{
             utf16,
             "flies,pace,max_health,Name\nTRUE,1.5,1200,bat\nFALSE,0.25,(3),rat\n",
             "name,max_health,pace,flies\nbat,1200,1.5,true\nrat,-3,.25,false",
             std::string("\xef\xbb\xbf\"name\",\"max_health\",\"pace\",\"flies\"\r\n") +
                 "\"bat\",\"1,200\",\"1.5\",1\r\nrat,-3.00,25%,0\r\n",
             "name;max_health;pace;flies\rbat;1.200;1,5;WAHR\rrat;-3;0,25;FALSCH\r",
             "name,max_health,pace,flies\nbat,1\u202f200,\"1,500\",VRAI\nrat,\u22123,\"0,25\",FAUX\n",
             "sep=|\nname|max_health|pace|flies\nbat|1200|1.5|yes\nrat|-3|2.5E-01|no\n",
             std::string("Foes; version 2,,,,,,\n,,,,,,\n,,Flies,Notes,Pace,Max Health,\n,bat,TRUE,\"says ") +
                 std::string("\"\"hi\"\",\ntwice\",1.5,1200,\n") + "\n# Later\n, rat , FALSE ,, 0.25 , -3 ,,\n,,,,,,\n",
         }) {
        EXPECT_EQ(csv_rows(file), "bat 1200 1.5 true|rat -3 0.25 false|") << file;
    }
}

TEST(Csv, NamesTheCellThatIsWrong) {
    const std::string head = "name,max_health,pace,flies\n";
    for (const auto& [file, error] : std::vector<std::pair<std::string, std::string>>{
             {head + "bät,2.5,1,TRUE", "foes.csv:2:5: expected a whole number, not '2.5'"},
             {head + "bat,1,fast,TRUE", "foes.csv:2:7: expected a number that a fixed can hold, not 'fast'"},
             {head + "bat,1,1,maybe", "foes.csv:2:9: expected TRUE or FALSE, not 'maybe'"},
             {head + "bat,,1,TRUE", "foes.csv:2:5: this cell is empty; expected a whole number"},
             {head + "bat,1.23E+11,1,TRUE", "foes.csv:2:5: expected a whole number, not '1.23E+11'; format the column"},
             {head + "bat,1,1,5,TRUE", "foes.csv:2:11: this row has more cells than the header's 4"},
             {head + "bat,1,1,TRUE\n,1,1,TRUE", "foes.csv:3:1: this row has no name"},
             {head + "bat,\"1,1,TRUE\nrat,1,1,TRUE", "foes.csv:2:5: this cell's quotes do not close"},
             {"name;max_health;pace;flies\nbat;1;1.250;1", "foes.csv:2:7: '1.250' could be 1250 or 1.250"},
             {"name,max_helth,pace,flies\n",
              "foes.csv:1:1: the header has no column 'max_health', but has 'max_helth'"},
             {"name,max_health,pace,flies,Pace\n", "foes.csv:1:28: the header has two columns 'pace'"},
             {",,\n", "foes.csv: this table is empty"},
         }) {
        EXPECT_EQ(csv_rows(file).substr(0, error.size()), error);
    }
}

} // namespace
} // namespace tactus::content
