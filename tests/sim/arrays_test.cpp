#include "sim/game/arrays.h"

#include "sim/reload.h"
#include "sim/save.h"
#include "tests/sim/playground.h"

#include <gmock/gmock.h>

namespace tactus::test {
namespace {

using testing::ElementsAre;

Scene shelf_of(const std::string& members) {
    return {.script = "enum Item { " + members + R"( }
        saved world var stock: int[Item]
        world var row: int[3]
        object Shelf {
            var spots: vec[Item]
            on spawn { stock[Item.potion] = 5; stock[Item.sword] = 1; spots[Item.sword] = (3, 4); row = [7, 8, 9] }
            state Open { run {
                var kept: int[Item]
                kept[Item.sword] = 6
                wait 5
                for item in Item { log "{item} {stock[item]} {spots[item]} {kept[item]}" }
                log "{row}"
            } }
        })",
            .objects = {{"Shelf"}}};
}

std::vector<std::string> logs_after_reload(const sim::World& world, const sim::Game& from, const Scene& to) {
    Playground after(to);
    after.world = carry_over(world, from, after.game, 0);
    after.run(6);
    return after.logs;
}

TEST(EnumArrays, KeepTheirElementsByNameInAReload) {
    Playground before(shelf_of("potion, key, sword"));
    before.run(2);
    EXPECT_THAT(logs_after_reload(before.world, before.game, shelf_of("sword, bomb, potion")),
                ElementsAre("sword 1 (3, 4) 6", "bomb 0 (0, 0) 0", "potion 5 (0, 0) 0", "[7, 8, 9]"));
}

TEST(EnumArrays, KeepTheirSavedElementsByName) {
    const Playground from(shelf_of("potion, key, sword"));
    const Playground to(shelf_of("bomb, sword, axe, potion"));
    const auto moved = [&](std::uint32_t element) {
        const sim::SavedCell cell = {sim::SavedCell::Owner::world, 0, element, 5};
        const auto now = renumber_saved(from.game, to.game, {&cell, 1});
        return now.empty() ? -1 : static_cast<int>(now[0].cell);
    };
    EXPECT_EQ(moved(0), 3);
    EXPECT_EQ(moved(1), -1);
    EXPECT_EQ(moved(2), 1);
}

TEST(EnumArrays, OfAPackThatDoesNotNameTheirEnumGoByNameAllTheSame) {
    sim::Game old = Playground(shelf_of("potion, key, sword")).game;
    const Playground today(shelf_of("bomb, potion, key, sword"));
    sim::Variable& stock = old.world_variables[0];
    stock.index_enum = sim::no_index;
    const sim::ValuePlace twin(today.game, today.game.world_variables[0]);
    EXPECT_EQ(sim::ValuePlace(old, stock).part_name(2), "[2]");
    EXPECT_EQ(same_part({old, stock}, 2, twin), 3U);
    EXPECT_EQ(same_part(twin, 0, {old, stock}), std::nullopt);

    share_element_names(old, today.game);
    EXPECT_EQ(sim::ValuePlace(old, stock).part_name(2), "[sword]");
    EXPECT_EQ(sim::ValuePlace(old, old.world_variables[1]).part_name(2), "[2]");
}

Scene shop_of(const std::string& declarations) {
    return {.script = declarations + R"(
        object Shop {
            on spawn {
                bag.push(Slot(item: Item(0), count: 2)); bag.push(Slot(item: axe)); bag.push(Slot(item: key, count: 7))
                seen[axe] = true; rock[1][2] = true; name = "{1234}"
            }
            state Open { run {
                var kept: list[Slot, 8] = [Slot(item: key, count: 5)]
                wait 5
                log "{bag}"
                log "{seen} {rock[1][2]} {rock[2][0]} {name} {kept[0].item} {kept[0].count}"
            } }
        })",
            .objects = {{"Shop"}}};
}

TEST(Composites, KeepTheirPartsByNameInAReloadAndInASave) {
    Playground before(shop_of(R"(enum Item { potion, key, axe }
        struct Slot { item: Item, count: int = 1 }
        saved world var bag: list[Slot, 3]
        saved world var seen: bool[Item]
        saved world var rock: bool[3][70]
        saved world var name: string[8])"));
    before.run(2);
    const Scene patched = shop_of(R"(enum Item { axe, bomb, key }
        struct Slot { count: int = 1, item: Item }
        saved world var name: string[3]
        saved world var rock: bool[4][5]
        saved world var seen: bool[Item]
        saved world var bag: list[Slot, 5])");
    EXPECT_THAT(logs_after_reload(before.world, before.game, patched),
                ElementsAre("[Slot(count: 1, item: axe), Slot(count: 7, item: key)]",
                            "[true, false, false] true false 123 key 5"));

    const Playground after(patched);
    EXPECT_EQ(renumber_saved(before.game, after.game, saved_cells(before.world, before.game)).size(),
              after.game.world_cells.size());
    const sim::World carried = carry_over(before.world, before.game, after.game, 0);
    for (const sim::SavedCell& cell : renumber_saved(before.game, after.game, saved_cells(before.world, before.game))) {
        EXPECT_EQ(cell.value, carried.world_cells[cell.cell]) << cell.cell;
    }
}

TEST(EnumArrays, MustMatchTheirEnum) {
    const Playground play(shelf_of("potion, key, sword"));
    const auto is_accepted = [&](const auto& damage) {
        sim::Game game = play.game;
        damage(game);
        return static_cast<bool>(prepare(game));
    };
    EXPECT_TRUE(is_accepted([](sim::Game&) {}));
    EXPECT_FALSE(is_accepted([](sim::Game& game) { game.world_variables[0].index_enum = 1; }));
    EXPECT_FALSE(is_accepted([](sim::Game& game) { game.enums[0].members.pop_back(); }));
}

} // namespace
} // namespace tactus::test
