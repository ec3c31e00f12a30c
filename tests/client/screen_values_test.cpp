#include "client/present/widgets/format_text.h"
#include "content/game/load.h"
#include "content/pack/pack.h"
#include "sim/game/composite.h"
#include "sim/step.h"
#include "tests/support/files.h"

#include <gmock/gmock.h>

#include <filesystem>
#include <fstream>

namespace tactus::client {
namespace {

namespace fs = std::filesystem;
using testing::ElementsAre;

const fs::path stored_screens = test::source_dir() / "tests/client/stored_screens";

content::LoadedGame load_without_problems(const fs::path& path) {
    content::Diagnostics diagnostics;
    std::optional<content::LoadedGame> game = content::load_game(path, {}, diagnostics);
    EXPECT_EQ(diagnostics.text(), "");
    return std::move(game).value();
}

/// A game that has been through a pack, after two players have joined it.
struct Watched {
    explicit Watched(const fs::path& path)
        : game(content::decode_pack(content::encode_pack(load_without_problems(path)).value()).value()),
          context(LoadedArt::load(game.art).value()), world(sim::start_world(game.logic, 0, 1)) {
        using Kind = sim::Input::Kind;
        sim::step(world, game.logic,
                  std::array{sim::Input{.kind = Kind::join, .player = 0, .value = 1},
                             sim::Input{.kind = Kind::join, .player = 1, .value = 2}});
        sim::step(world, game.logic, {});
    }

    /// The words of each of the HUD's widgets, or of each repeat of its first child; "-" if they are left out.
    std::vector<std::string> hud(std::optional<std::uint16_t> seat = 0) {
        const ui::Interface& interface = context.interface();
        const Subject subject = Subject::of_player(view, context, seat);
        std::vector<std::string> lines;
        for (const ui::HudItem& item : interface.hud) {
            const ui::Widget& widget = interface.widgets[item.widget];
            if (widget.children.empty()) {
                lines.push_back(format_text(widget.text, subject).value_or("-"));
                continue;
            }
            const ui::Widget& child = interface.widgets[widget.children[0]];
            const ui::Repeat each = child.each.value();
            Subject one = subject;
            std::string& line = lines.emplace_back();
            for (sim::Cell& index = one.locals[each.slot]; index < read(each.to, subject).value_or(0); ++index) {
                line += format_text(child.text, one).value_or("-") + ';';
            }
        }
        return lines;
    }

    content::LoadedGame game;
    WidgetContext context;
    sim::World world;
    WorldView view{&game.logic, &world, &world};
};

/// The stored game under the newest rules, with one more script and another HUD.
struct Variant : test::TempDir {
    Variant(std::string_view script, std::string_view hud) {
        fs::copy(stored_screens, path(), fs::copy_options::recursive);
        std::ofstream(path() / "scripts/more.tac") << script;
        std::ofstream(path() / "game.toml") << "name = 'variant'\nhud = [" << hud << "]";
    }
};

TEST(ScreenValues, AreTheSameFromAStoredPackAndFromItsFolderUnderAnyRules) {
    const Variant newest("", "");
    std::ifstream manifest(stored_screens / "game.toml");
    std::ofstream without_rules(newest.path() / "game.toml");
    for (std::string line; std::getline(manifest, line);) {
        without_rules << (line.starts_with("rules") ? "" : line) << '\n';
    }
    without_rules.close();

    for (const fs::path& path : {stored_screens / "screens.tpk", stored_screens, newest.path()}) {
        Watched watched(path);
        EXPECT_THAT(watched.hud(),
                    ElementsAre("Player 1 7 9 0 one false 0", "7 coins; Player 2 8 3 2", "3 16 4 Walk Play 2 2 2",
                                "5 8 5 10 20", "11000000000 -3 1 0.75 4", "0 0 0", "49", "true true true false false",
                                "true false false true none", "true true true", "true true", "-", "-", "-", "-"))
            << path;
        // With nobody to look, only `and` and `or` have an answer.
        EXPECT_THAT(watched.hud(std::nullopt), testing::Contains("-").Times(13)) << path;
        EXPECT_EQ(watched.hud(std::nullopt)[9], "false true false") << path;
    }
}

TEST(ScreenValues, UseConstantsAndFnsThatChangeNothing) {
    const Variant folder(R"(import std
const STEP = 10
const SIZES = [2, 4, 6]
fn cost(p: Player, item: Item = potion) -> int { return STEP * price[item] - p.coins }
fn total() -> int {
    var sum = 0
    for item in Item { sum += price[item] }
    return sum
}
fn mine() -> int { return player.coins }
fn ratio(a: int, b: int) -> int { return a / b }
object Chest { const MOST = 4; var coins = 1; fn room() -> int { return MOST - coins } }
fn heroes() -> int { return count(Hero) })",
                         R"(
{ text = "{cost(player)} {player.cost(item: bomb)} {total()} {STEP} {Chest.MOST} {SIZES[bomb]} {big} {heroes()}" },
{ text = "{max(player.coins, 9)} {wrap(-1, 5)} {Hero.position.y} {x} {length(Hero.aims[1])}" },
{ text = '{if player.coins then "rich: yes" else "no"} {if Boss is Boss then 1 else 2.5}' },
{ text = "{mine()}" },
{ text = "{ratio(1, zero)}" },
{ text = "{first(Chest).room()}" },
{ row = [{ each = "i, size in SIZES", text = "{i}:{size * total()}" }] })");
    Watched watched(folder.path());
    EXPECT_THAT(watched.hud(), ElementsAre("23 43 16 10 4 4 5000000000 2", "9 4 8 16 5", "rich: yes 2.5", "7", "-", "-",
                                           "0:32;1:64;2:96;"));
    EXPECT_EQ(watched.hud(1)[3], "8");
    EXPECT_THAT(watched.hud(std::nullopt), ElementsAre("-", "-", "-", "-", "-", "-", "0:32;1:64;2:96;"));
    const std::vector<ui::HudItem>& hud = watched.context.interface().hud;
    EXPECT_TRUE(hud[3].is_personal);
    EXPECT_FALSE(hud[4].is_personal);
}

TEST(ScreenValues, CallAnObjectsOwnFnAndLeaveTheLogicAlone) {
    const std::string_view script = R"(import std
object Base { var lives = 2; fn spare() -> int { assert lives > 0, "none of {lives}"; return lives - 1 } }
object Mark: Base { var lives = 5 }
object Guard: Base {}
world var mark: Base
bot Idle {})";
    const Variant plain(script, "");
    const Variant folder(script, R"({ text = "{first(Base).spare()} {ease_in(0.5)} {70000000000 + tick}" })");
    EXPECT_EQ(content::logic_digest(load_without_problems(folder.path()).logic),
              content::logic_digest(load_without_problems(plain.path()).logic));

    std::ofstream(folder.path() / "levels/one.tmx")
        << R"(<map orientation="orthogonal" width="4" height="4" tilewidth="16" tileheight="16">
              <objectgroup><object id="1" type="Mark" x="8" y="8"/></objectgroup></map>)";
    EXPECT_THAT(Watched(folder.path()).hud(), ElementsAre("4 0.25 70000000002"));
}

constexpr std::string_view data_script = R"(
enum Perk(cost: int, title: string[8]) { haste(10, "Haste"), might(25, "Might") }
struct Slot { item: Item, count: int = 1, level: int = 4 }
player var slots: list[Slot, 6] = [Slot(bomb, 3), Slot(potion)]
player var nothing: list[int, 3]
player var nick: string[40] = "Zoë"
world var code: string[2] = "ab"
world var rock: bool[2][70]
fn carried(slots: list[Slot, 6]) -> list[int, 12] {
    var counts: list[int, 12]
    for slot in slots { counts.insert(0, slot.count) }
    return counts
}
fn greeting(name: string[4]) -> string[30] { return "Hi, {name}" }
command Rename(name: string[5], slot: Slot, at: vec)
object Clerk { on Rename(p, name, slot, at) { p.nick = "{name}{slot.count}{at}" } })";

TEST(ScreenValues, ShowStructsListsStringsAndColumns) {
    const Variant plain(data_script, "");
    const Variant folder(data_script, R"toml(
{ text = "{player.nick} {player.nick.length} {player.slots.length} {player.slots[0].level} {(player.coins | 8) << 1}" },
{ text = '{Perk.might.title} {greeting(player.nick)} {code == "ab"} {rock[1][69]} {[[1, 2], [3, 4]][1][zero]}' },
{ text = "{player.slots and player.nick} {not player.nothing} {player.nothing[0] or false}" },
{ text = "{player.slots[2].count}" },
{ row = [{ each = "i, slot in player.slots", text = "{i} {slot.item} {slot.count * price[slot.item]}" }] },
{ row = [{ each = "count in carried(player.slots)", text = "{count}" }] },
{ row = [{ each = "line in rock", text = "{line.length}" }] })toml");
    EXPECT_THAT(Watched(folder.path()).hud(),
                ElementsAre("Zoë 3 2 4 30", "Might Hi, Zoë true false 3", "true true false", "-",
                            "0 bomb 15;1 potion 3;", "1;3;", "70;70;"));
    EXPECT_EQ(content::logic_digest(load_without_problems(folder.path()).logic),
              content::logic_digest(load_without_problems(plain.path()).logic));
}

TEST(ScreenValues, MixTheClientsStringsAndListsWithTheScripts) {
    const Variant folder(data_script, R"toml(
{ text = '{greeting(client.name)} {client.name == "abcdéfg"} {code == client.name} {client.games[1].title}' },
{ text = "{client.games[2].title}" },
{ text = "{client.address or client.games.length == 2}" },
{ row = [{ each = "i, game in client.games", text = "{i} {game.title}" }] })toml");
    folder.write("screens/a.toml", R"toml(screens.rename.column = [
    { field = "field.nick" },
    { button = "OK", press = "Rename(field.nick, Slot(bomb, player.coins), (1, share))" },
])toml");
    Watched watched(folder.path());
    watched.context.client_value = [](std::string_view name, ui::ClientRows rows, auto) -> ui::ClientAnswer {
        if (name == "client.name" || name == "field.nick") {
            return "abcdéfg";
        }
        if (name == "client.games.title" && rows[0] < 2) {
            return rows[0] == 0 ? "Arena" : "Quest";
        }
        return name == "client.games" ? ui::ClientAnswer(std::int64_t{2}) : ui::ClientAnswer();
    };
    EXPECT_THAT(watched.hud(), ElementsAre("Hi, abcd true false Quest", "-", "true", "0 Arena;1 Quest;"));

    const ui::Interface& interface = watched.context.interface();
    const ui::Widget& button = interface.widgets[interface.widgets[interface.screens[0].widget].children[1]];
    const Subject subject = Subject::of_player(watched.view, watched.context, 0);
    std::vector<sim::Cell> cells;
    for (const ui::Ref argument : button.button.value().press.at(0).arguments) {
        cells.push_back(read(argument, subject).value());
    }
    ASSERT_TRUE(sim::accepts_command(watched.game.logic, 0, cells));
    EXPECT_EQ(sim::read_string(std::span(cells).first(3)), "abcdé");
    EXPECT_THAT(std::vector(cells.begin() + 3, cells.end()),
                ElementsAre(1, 7, 4, sim::Fixed::one_raw, sim::Fixed::one_raw / 4));
}

TEST(ScreenValues, AnEndlessOneIsLeftOutAndManyShareABudget) {
    const Variant folder(R"(
fn spin() -> int { while zero == 0 {}; return 1 }
fn deep(n: int) -> int { return deep(n + 1) }
fn slow() -> int { for i in 0..60000 {}; return 1 })",
                         R"({ text = "{spin()}" }, { text = "{deep(0)}" }, { text = "{player.coins}" },
                            { row = [{ each = "i in 0..16", text = "{slow()}" }] })");
    Watched watched(folder.path());
    for (int frame = 0; frame < 2; ++frame) {
        EXPECT_THAT(watched.hud(), ElementsAre("-", "-", "7", "1;1;1;1;1;1;1;1;1;1;1;1;1;1;-;-;"));
    }
}

TEST(ScreenValues, CodeFromTheNetworkCannotChangeTheWorld) {
    const Variant folder("", R"({ text = "{world.zero + 1}" })");
    content::LoadedGame game = load_without_problems(folder.path());
    ui::Interface interface = *game.art->interface;
    interface.code.program.functions.at(0).code.at(1) = {sim::Op::store_world, 0, 0, sim::no_register, 0};
    content::Art art = *game.art;
    art.interface = std::make_shared<const ui::Interface>(std::move(interface));
    game.art = std::make_shared<const content::Art>(std::move(art));
    const std::vector<std::uint8_t> pack = content::encode_pack(game).value();
    std::ofstream(folder.path() / "changed.tpk", std::ios::binary) << std::string(pack.begin(), pack.end());

    Watched watched(folder.path() / "changed.tpk");
    EXPECT_THAT(watched.hud(), ElementsAre("-"));
    EXPECT_EQ(watched.world.world_cells[0], 3);
}

} // namespace
} // namespace tactus::client
