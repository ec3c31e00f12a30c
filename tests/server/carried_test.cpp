#include "content/pack/pack.h"
#include "content/save/home_save.h"
#include "os/files.h"
#include "sim/canonical/canonical.h"
#include "tests/server/table.h"
#include "tests/support/files.h"

#include <gmock/gmock.h>

namespace tactus::test {
namespace {

using testing::HasSubstr;
using testing::Not;
using CellOwner = sim::SavedCell::Owner;

constexpr const char* usual_settings = R"(save.carried = ["gold", "bag", "tool", "motto", "seen"]
save.carried_world = true
save.ranges = { gold = [0, 999] }
)";

GamePointer mine(const TempDir& folder, const std::string& settings = usual_settings, const std::string& more = "") {
    folder.write("mine/game.toml", "name = 'Mine'\n" + settings);
    folder.write("mine/levels/a.tmx",
                 R"(<map orientation="orthogonal" width="9" height="9" tilewidth="16" tileheight="16">
<objectgroup name="things"><object id="1" type="Chest" x="9" y="9"><point/></object></objectgroup></map>)");
    folder.write("mine/scripts/a.tac", more + R"(
enum Tool { pick, lamp }
private saved player var gold = 0
saved player var bag: list[Tool, 3]
saved player var tool: Tool
saved player var motto: string[4]
saved player var seen: bool[70]
saved player var rank = 0
saved world var depth = 0
player var came_with = 0
command Earn
command Dig
command Save
command Wipe
object Chest { saved var is_open = false }
bot Digger { state Busy { tick { send Earn } } }
match {
    on join(p) { p.came_with = p.gold }
    on Earn(p) { p.gold += 1; p.rank += 1 }
    on Dig(p) { depth += 1; for chest in all(Chest) { chest.is_open = not chest.is_open } }
    on Save(p) { save_game() }
    on Wipe(p) { erase_save() }
})");
    return load(folder.path() / "mine");
}

/// A player's device.
class Home {
public:
    Home(const GamePointer& game, const std::string& save) {
        if (!save.empty()) {
            folder_.write("save.json", R"({"format": 2, "game": "Mine", )" + save + "}");
        }
        save_ = content::HomeSave::open(folder_.path() / "save.json", game, game.get()).value();
    }

    net::SessionOptions options() {
        return {.player_secret = key_,
                .bring = [this](const GamePointer& /*game*/, bool with_world) { return save_->pack(with_world); },
                .on_carried = [this](net::ByteSpan parcel) { EXPECT_TRUE(save_->unpack(parcel)); }};
    }

    std::string text(const char* name = "save.json") {
        EXPECT_TRUE(save_->write());
        return os::read_file_contents(folder_.path() / name, os::mebibyte).value();
    }

private:
    TempDir folder_;
    net::Key key_ = net::random_key();
    std::unique_ptr<content::HomeSave> save_;
};

constexpr const char* rich_player = R"("players": {"1": {"gold": 139, "rank": 9, "bag": ["lamp"], "lost": 4}})";

class CarriedValues : public testing::TestWithParam<content::Feed> {
protected:
    static Table::Client& come(Table& table, Home& home) {
        Table::Client& client = table.add_player({.delay = 30ms}, home.options());
        table.run(600ms);
        return client;
    }

    static void send(Table& table, const Table::Client& client, std::string_view call) {
        EXPECT_TRUE(client.send(call));
        table.run(400ms);
    }

    static sim::Cell has(const Table& table, const Table::Client& client, std::string_view name) {
        return table.player_variable(table.room->world(), client->seats()[0], name);
    }

    TempDir folder_;
};
INSTANTIATE_TEST_SUITE_P(Feeds, CarriedValues, testing::Values(content::Feed::state, content::Feed::inputs));

TEST_P(CarriedValues, ComeWithAPlayerGoHomeAndAreRecorded) {
    const std::filesystem::path recording = folder_.path() / "match.trp";
    Table table(mine(folder_), {.feed = GetParam(), .recording = recording, .save = folder_.path() / "server.json"});
    Home home(table.game, std::string(R"("world": {"depth": 5}, )") + rich_player);
    const Table::Client& other = table.add_player();
    const Table::Client& ann = come(table, home);
    EXPECT_EQ(has(table, ann, "came_with"), 139);
    EXPECT_EQ(has(table, ann, "rank"), 0);
    EXPECT_EQ(table.world_variable(table.room->world(), "depth"), 0);
    send(table, ann, "Earn");
    send(table, ann, "Dig");
    EXPECT_THAT(home.text(), testing::AllOf(HasSubstr(R"("gold": 140)"), HasSubstr(R"("rank": 9)"),
                                            HasSubstr(R"("lost": 4)"), HasSubstr(R"("depth": 5)")));
    EXPECT_THAT(home.text("save.json.before-visit"), HasSubstr(R"("gold": 139)"));

    // What is not carried stays with the server, and the device has the last word on what is.
    ann->leave();
    table.run(200ms);
    Home later(table.game, R"("players": {"1": {"gold": 7}})");
    net::SessionOptions options = later.options();
    options.player_secret = home.options().player_secret;
    const Table::Client& again = table.add_player({}, options);
    table.run(400ms);
    EXPECT_EQ(has(table, again, "came_with"), 7);
    EXPECT_EQ(has(table, again, "rank"), 1);
    EXPECT_EQ(other->figures().desyncs, 0U);
    ASSERT_TRUE(table.room->close());
    EXPECT_EQ(hash_at_end_of(recording), sim::hash(table.room->world(), table.game->logic));
}

TEST_P(CarriedValues, OfAWorldAreItsOpenersAlone) {
    const std::filesystem::path servers = folder_.path() / "server.json";
    Table table(mine(folder_), {.feed = GetParam(), .save = servers, .is_opened_by_client = true});
    Home anns(table.game, std::string(R"("world": {"depth": 5}, )") + rich_player);
    Home bens(table.game, R"("world": {"depth": 77})");
    const Table::Client& ann = come(table, anns);
    const Table::Client& ben = come(table, bens);
    EXPECT_EQ(has(table, ann, "came_with"), 139);
    send(table, ben, "Dig");
    EXPECT_THAT(anns.text(), testing::AllOf(HasSubstr(R"("depth": 6)"), HasSubstr(R"("is_open": true)")));
    ann->order({net::Order::Kind::restart});
    table.run(200ms);
    send(table, ben, "Dig");
    EXPECT_THAT(anns.text(), testing::AllOf(HasSubstr(R"("depth": 7)"), Not(HasSubstr("is_open")), HasSubstr("139")));

    ann->leave();
    table.run(200ms);
    send(table, ben, "Dig");
    send(table, ben, "Earn");
    EXPECT_TRUE(ben->room_state().is_own);
    EXPECT_EQ(table.world_variable(table.room->world(), "depth"), 8);
    EXPECT_THAT(bens.text(), testing::AllOf(HasSubstr(R"("depth": 77)"), HasSubstr(R"("gold": 1,)")));
    ASSERT_TRUE(table.room->close());
    EXPECT_THAT(os::read_file_contents(servers, os::mebibyte).value(), Not(HasSubstr("depth")));
}

TEST(CarriedSave, OutlastsAnErasedOrReplacedSaveAStandInAndALostLink) {
    const TempDir folder;
    Table table(mine(folder, std::string(usual_settings) + "network.bots_replace_leavers = true"));
    Home home(table.game, rich_player);
    const Table::Client& other = table.add_player();
    Table::Client* ann = &table.add_player({}, home.options());
    table.run(400ms);
    const auto gold = [&] { return table.player_variable(table.room->world(), 1, "gold"); };
    other.send("Wipe");
    table.run(300ms);
    EXPECT_EQ(gold(), 139);
    ASSERT_TRUE(table.room->load(folder.write("other.json", R"({"format": 2, "game": "Mine"})")));
    table.run(300ms);
    EXPECT_EQ(gold(), 139);

    (*ann)->leave();
    table.run(300ms);
    EXPECT_GT(gold(), 139);
    ann = &table.add_player({}, home.options());
    table.run(400ms);
    EXPECT_EQ(gold(), 139);

    ann->send("Earn");
    while (gold() == 139) {
        table.frame();
    }
    ann->is_frozen = true;
    table.run(5500ms);
    EXPECT_THAT(home.text(), HasSubstr(R"("gold": 139)"));
    ann->is_frozen = false;
    table.run(1s);
    EXPECT_EQ((*ann)->figures().resumes, 1U);
    EXPECT_EQ(gold(), 140);
    EXPECT_THAT(home.text(), HasSubstr(R"("gold": 140)"));
}

TEST(CarriedSave, IsHeldToItsRangesFollowsAPatchAndWaitsForSaveGame) {
    const TempDir folder;
    Table table(mine(folder, std::string(usual_settings) + "save.auto = false\nsave.renamed = { coins = 'gold' }"));
    Home home(table.game, R"("players": {"1": {"coins": 5000}, "2": {"gold": 2}})");
    const Table::Client& ann = table.add_player({}, home.options());
    table.run(400ms);
    EXPECT_EQ(table.player_variable(table.room->world(), 0, "came_with"), 999);
    EXPECT_THAT(ann->take_chat().at(0).text, HasSubstr("'gold' is outside"));
    ann->set_players({"Ann", "Kid"});
    table.run(300ms);
    ann.send("Earn", 1);
    table.run(300ms);
    EXPECT_THAT(home.text(), HasSubstr(R"("gold": 2)"));
    ann.send("Save");
    table.run(300ms);
    EXPECT_THAT(home.text(), testing::AllOf(HasSubstr(R"("gold": 3)"), HasSubstr(R"("gold": 5000)")));
}

TEST(CarriedSave, StaysOnTheServerUnlessTheGameSaysSo) {
    const TempDir folder;
    Home home(mine(folder), rich_player);
    Table table(mine(folder, ""));
    table.add_player({}, home.options());
    table.run(400ms);
    EXPECT_EQ(table.player_variable(table.room->world(), 0, "gold"), 0);
}

TEST(CarriedSave, MayBeLong) {
    const TempDir folder;
    Table table(mine(folder, "save.carried = true", "saved player var map: int[9000]"));
    std::string numbers;
    for (int count = 0; count < 8999; ++count) {
        numbers += "1000000,";
    }
    Home home(table.game, R"("players": {"1": {"gold": 139, "map": [)" + numbers + "5]}}");
    const Table::Client& ann = table.add_player({}, home.options());
    while (ann->phase() != net::Phase::playing) {
        ASSERT_NE(ann->phase(), net::Phase::ended) << ann->end_reason();
        table.frame();
    }
    EXPECT_EQ(table.player_variable(table.room->world(), 0, "came_with"), 139);
}

TEST(CarriedSave, IsNotLentToAStrangersGameOfTheSameName) {
    const TempDir folder;
    const GamePointer plain = mine(folder, "");
    const GamePointer carrying = mine(folder);
    const std::filesystem::path path =
        folder.write("save.json", R"({"format": 2, "game": "Mine", "world": {"depth": 1}})");
    EXPECT_FALSE(content::HomeSave::open(path, carrying, nullptr));
    EXPECT_FALSE(content::HomeSave::open(path, carrying, plain.get()));
    ASSERT_TRUE(content::SaveFile::open(path, *carrying).value().write()); // As playing it at home does.
    const std::unique_ptr<content::HomeSave> home = content::HomeSave::open(path, carrying, nullptr).value();
    home->pack(false);
    EXPECT_FALSE(home->unpack(content::encode_parcel(carrying->logic, {.has_world = true})));
}

TEST(CarriedSave, IsNotLentAcrossARenaming) {
    const TempDir folder;
    const GamePointer older = mine(folder);
    const GamePointer newer = mine(folder, std::string(usual_settings) + "save.renamed = { coins = 'gold' }");
    const std::filesystem::path path = folder.path() / "save.json";
    EXPECT_FALSE(content::HomeSave::open(path, newer, older.get()));
    EXPECT_FALSE(content::HomeSave::open(path, older, newer.get()));
    EXPECT_TRUE(content::HomeSave::open(path, newer, newer.get()));
}

TEST(CarriedParcel, HasOnlyCarriedVariablesWithValuesOfTheirTypes) {
    const TempDir folder;
    const content::LoadedGame game = content::decode_pack(content::encode_pack(*mine(folder)).value()).value();
    const auto accepts = [&](std::string_view name, std::vector<sim::Cell> values, std::uint64_t player = 1) {
        const sim::Variable& variable = *std::ranges::find(game.logic.player_variables, name, &sim::Variable::name);
        values.resize(variable.cells());
        content::Parcel parcel;
        for (std::uint32_t offset = 0; offset < values.size(); ++offset) {
            parcel.holders[{CellOwner::player, player}].push_back(
                {CellOwner::player, player, variable.cell + offset, values[offset]});
        }
        std::vector<std::uint8_t> bytes = content::encode_parcel(game.logic, parcel);
        EXPECT_FALSE(content::decode_parcel(game, std::span(bytes).first(bytes.size() - 1)));
        return static_cast<bool>(content::decode_parcel(game, bytes));
    };
    EXPECT_TRUE(accepts("tool", {1}) && accepts("bag", {2, 1, 1}) && accepts("motto", {'a'}) &&
                accepts("seen", {-1, 63}));
    EXPECT_FALSE(accepts("tool", {2}));
    EXPECT_FALSE(accepts("tool", {1}, 5));
    EXPECT_FALSE(accepts("bag", {4}));
    EXPECT_FALSE(accepts("bag", {1, 0, 1}));
    EXPECT_FALSE(accepts("bag", {1, -1}));
    EXPECT_FALSE(accepts("motto", {0xFF}));
    EXPECT_FALSE(accepts("motto", {0x6161616161}));
    EXPECT_FALSE(accepts("seen", {0, 64}));
    EXPECT_FALSE(accepts("rank", {1}));
    EXPECT_FALSE(accepts("came_with", {1}));
}

TEST(CarriedSettings, SayWhatIsWrongWithThem) {
    const TempDir folder;
    const auto refused = [&](const std::string& settings, const std::string& more, const char* words) {
        EXPECT_THAT([&] { mine(folder, settings, more); },
                    testing::ThrowsMessage<std::runtime_error>(HasSubstr(words)));
    };
    refused("save.carried = ['glod']", "", "did you mean 'gold'?");
    refused("save.carried = ['came_with']", "", "is not a 'saved player var'");
    refused("save.ranges.gold = [0, 9]", "", "is not a carried variable");
    refused("save.carried = true\nsave.ranges.tool = [0, 9]", "", "no number in it");
    refused("save.carried = true\nsave.ranges.gold = 9", "", "the least and the greatest");
    refused("save.carried_world = true", "private saved world var culprit = 0", "'culprit' is in it and is private");
    refused("save.carried = true", "saved player var map: int[20000]", "the limit is 65536");
}

} // namespace
} // namespace tactus::test
