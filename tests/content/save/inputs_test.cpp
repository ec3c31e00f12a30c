#include "content/save/inputs.h"
#include "tests/content/game/sample_game.h"

namespace tactus::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class Inputs : public testing::Test {
protected:
    Inputs() {
        sample_.script(R"(enum Item { potion, sword }
option rounds: int from 1 to 9 = 3
option prize: Item = Item.potion
command Buy(item: Item, count: int from 1 to 9)
command Mark(at: vec, whom: Player, loud: bool)
command Ready()
match {
    on Buy(p, item, count) {}
    on Mark(p, at, whom, loud) {}
    on Ready(p) {}
})");
        game_ = sample_.load().logic;
    }

    std::string outcome(const Result<sim::Input>& input) const {
        return input ? content::input_text(game_, *input) : input.error().message;
    }
    std::string option(std::string_view text) const { return outcome(content::parse_option(game_, text)); }
    std::string command(std::string_view text) const { return outcome(content::parse_command(game_, text)); }

    SampleGame sample_;
    sim::Game game_;
};

TEST_F(Inputs, OptionsAreReadByName) {
    EXPECT_THAT(content::parse_option(game_, "rounds=5")->cells, ElementsAre(5));
    EXPECT_EQ(option(" prize = Item.sword"), "prize=sword");
    EXPECT_EQ(option("rounds=10"), "option 'rounds' is '10'; expected an int from 1 to 9");
    EXPECT_EQ(option("round=1"), "the game has no option 'round'; did you mean 'rounds'?");
    EXPECT_THAT(option("rounds"), HasSubstr("expected rounds=VALUE"));
    EXPECT_THAT(option("prize=swrod"), HasSubstr("one of 'potion', 'sword'; did you mean 'sword'?"));
}

TEST_F(Inputs, CommandsAreReadByName) {
    EXPECT_THAT(content::parse_command(game_, "Buy", {"sword", "2"})->cells, ElementsAre(1, 2));
    EXPECT_EQ(command("Mark( (1.5,-2) ,none, true)"), "Mark((1.5, -2), none, true)");
    EXPECT_EQ(command("Ready()"), "Ready");
    EXPECT_EQ(command("Buy(sword)"), "command Buy(item, count) takes 2 arguments, not 1");
    EXPECT_THAT(command("Mark((1, 2), 9, true)"), HasSubstr("'whom' is '9'; expected a player from 1 to 8, or none"));
    EXPECT_THAT(command("Mark(1, 1, true)"), HasSubstr("expected (x, y)"));
    EXPECT_THAT(command("Buy(sword, 1"), HasSubstr("must end with ')'"));
    EXPECT_THAT(command("Sell"), HasSubstr("no command 'Sell'"));
}

} // namespace
} // namespace tactus::test
