#include "os/files.h"
#include "tests/content/script/playground.h"
#include "tests/support/files.h"

namespace tactus::test {
namespace {

std::string page(const std::string& name) {
    return os::read_file_contents(source_dir() / "docs" / name, os::mebibyte).value();
}

TEST(ScriptDocs, EveryExampleCompiles) {
    constexpr std::string_view fence = "```tac\n";
    for (const char* name : {"language.md", "builtins.md"}) {
        const std::string text = page(name);
        EXPECT_NE(text.find(fence), std::string::npos) << name;
        for (std::size_t start = text.find(fence); start != std::string::npos; start = text.find(fence, start)) {
            start += fence.size();
            const Playground game(text.substr(start, text.find("```", start) - start));
            EXPECT_TRUE(game.game.is_prepared) << name << "\n" << game.diagnostics.text();
        }
    }
}

TEST(ScriptDocs, TheReferenceIsWhatTheTablesGive) {
    EXPECT_EQ(page("builtins.md"), content::builtin_reference()) << "run: tactus builtins > docs/builtins.md";
}

} // namespace
} // namespace tactus::test
