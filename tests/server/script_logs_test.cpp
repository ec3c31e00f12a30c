#include "tests/server/table.h"
#include "tests/support/files.h"

#include <gmock/gmock.h>

namespace tactus::test {
namespace {

TEST(ScriptLogs, AreEachEitherLoggedOrCountedAsDropped) {
    const TempDir folder;
    folder.write("game.toml", "name = 'Chatty'");
    folder.write("scripts/main.tac",
                 R"(match { state Talk { run { for t in 0..30 { wait 1; for i in 0..100 { log "hello" } } } } })");
    folder.write("levels/a.tmx", "<map orientation='orthogonal' width='9' height='9' tilewidth='16' tileheight='16'/>");
    Table table(load(folder.path()));
    table.add_bot();
    table.run(3s);

    int lines = 0;
    for (const std::string& line : table.log) {
        lines += line.starts_with("dropped ") ? std::stoi(line.substr(line.find(' '))) : 0;
        lines += line.find("hello") != std::string::npos ? 1 : 0;
    }
    EXPECT_TRUE(table.has_logged("came too fast"));
    EXPECT_EQ(lines, 3000);
}

} // namespace
} // namespace tactus::test
