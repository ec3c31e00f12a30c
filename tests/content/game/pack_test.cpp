#include "content/game/interface.h"
#include "content/pack/container.h"
#include "content/pack/logic.h"
#include "content/pack/media.h"
#include "content/pack/pack.h"
#include "sim/canonical/canonical.h"
#include "sim/step.h"
#include "tests/content/game/sample_game.h"

#include "pack_logic_generated.h"

#include <cstdlib>
#include <random>

namespace tactus::test {
namespace {

using namespace content;
using Bytes = std::vector<std::uint8_t>;
using testing::HasSubstr;

/// Small, so that damage often lands somewhere new, but with something of every kind.
void furnish(const SampleGame& game) {
    game.manifest(R"(music = "tune"
network.share_pack = false
buttons.jump = "z"
tiles.ice = { like = "solid", properties = { strength = 2 } }
effects.puff = { sheet = "sprites/box.toml" }
hud = [{ text = "{player.coins}", when = "Hero.jumps > 1" }]
scoreboard.when = "player.coins"
)");
    game.write("sounds/tune.wav", wav("tune"));
    game.script(R"(player var coins = 0
enum Mood { Calm, Angry }
object Hero {
    sheet "sprites/box.toml"
    body { gravity 0.25 }
    var jumps = 0
    var mood: Mood
    var route: Path
    state Idle { tick { if grounded() { vy = -2; jumps += 1; effect "puff"; log "jump {jumps}" } } }
    on land(speed: fixed) { mood = Angry }
})");
    game.level(tile(1, property("physics", "ice")) + tile(2, "", "<object id='1' x='0' y='2' width='4' height='2'/>"),
               layer("ground", {"0000", "0000", "0000", "1121"}) +
                   objects("<object id='1' type='Hero' x='6' y='6'><polyline points='0,0 4,0'/></object>"
                           "<object id='2' gid='3' x='0' y='4' width='4' height='4'/>"));
}

Bytes pack_of(const LoadedGame& game, const PackOptions& options = {}) {
    return encode_pack(game, options).value();
}

std::vector<Digest> digests_of(const LoadedGame& game) {
    const PackSummary summary = summarize_pack(pack_of(game)).value();
    std::vector<Digest> digests;
    std::ranges::transform(summary.sections, std::back_inserter(digests), &PackSummary::Section::digest);
    return digests;
}

std::uint64_t hash_after(const sim::Game& game, int ticks) {
    sim::World world = sim::start_world(game, 0, 1);
    for (int tick = 0; tick < ticks; ++tick) {
        sim::step(world, game, {});
    }
    return sim::hash(world, game);
}

/// A pack whose checksum is right for whatever `change` does to its index.
template <typename Change>
std::string refusal(const Bytes& pack, Change change) {
    PackIndex index = split_pack(pack).value();
    change(index);
    Bytes changed = join_pack(index);
    const Digest checksum = digest_of(changed);
    changed.insert(changed.end(), checksum.begin(), checksum.end());
    const Result<LoadedGame> game = decode_pack(changed);
    return game ? "accepted" : game.error().message;
}

TEST(Pack, DigestsAreBlake2b256) {
    const Bytes abc{'a', 'b', 'c'};
    EXPECT_EQ(to_hex(digest_of(abc)), "bddd813c634239723171ef3fee98579b94964e3bb1cb3e427262c8c068d52319");
}

TEST(Pack, ReadsBackAsTheSameGame) {
    SampleGame folder;
    furnish(folder);
    const LoadedGame& game = folder.load();
    const Bytes pack = pack_of(game);
    Bytes shifted = pack;
    shifted.insert(shifted.begin(), 0);
    const LoadedGame read = decode_pack(std::span(shifted).subspan(1)).value();

    EXPECT_EQ(pack_of(read), pack);
    EXPECT_EQ(hash_after(read.logic, 60), hash_after(game.logic, 60));
    EXPECT_FALSE(read.settings.share_pack);
    EXPECT_EQ(read.art->levels.at(0).layers.at(0).cells, game.art->levels[0].layers[0].cells);
    EXPECT_EQ(read.art->images.at(0).png, game.art->images[0].png);
    EXPECT_NE(read.art->interface->scoreboard.when, ui::none);
    EXPECT_FALSE(read.art->levels[0].background);
    EXPECT_EQ(read.sounds->sounds.at(0).bytes, game.sounds->sounds[0].bytes);
}

TEST(Pack, LogicAloneIsReadWithoutZstd) {
    SampleGame folder;
    furnish(folder);
    const LoadedGame& game = folder.load();
    const Bytes pack = pack_of(game, {.with_art = false, .compressed = false});
    const LoadedGame read = decode_pack(pack).value();
    EXPECT_FALSE(read.art || read.sounds);
    const sim::Game logic = decode_logic(split_pack(pack).value().find("logic")->stored).value();
    EXPECT_EQ(logic_digest(logic), logic_digest(game.logic));
    EXPECT_EQ(digest_of(encode_logic(logic)), digests_of(game).at(0));
}

TEST(Pack, IsTheSameFromAnyFolderByAnyPath) {
    SampleGame first;
    SampleGame second;
    furnish(first);
    furnish(second);
    second.write("notes.txt", "not part of the game");
    second.write("levels/unused.bmp", bmp(4, 4));
    const std::filesystem::path moved = second.path().parent_path() / "meine Spiele 游戏";
    std::filesystem::rename(second.path(), moved);
    const Bytes expected = pack_of(first.load());
    for (const auto& path : {moved, moved / "", moved / "levels" / "..", std::filesystem::relative(moved)}) {
        Diagnostics diagnostics;
        const std::optional<LoadedGame> game = load_game(path, {}, diagnostics);
        ASSERT_TRUE(game) << diagnostics.text();
        EXPECT_EQ(pack_of(*game), expected) << path;
    }
}

TEST(Pack, EachSectionHasItsOwnDigest) {
    SampleGame folder;
    furnish(folder);
    std::vector<Digest> last = digests_of(folder.load());
    const auto changed_sections = [&] {
        const std::vector<Digest> before = std::exchange(last, digests_of(folder.load()));
        std::string changed;
        for (std::size_t i = 0; i < before.size(); ++i) {
            changed += before[i] == last.at(i) ? '.' : 'x';
        }
        return changed;
    };
    folder.write("sprites/box.bmp", bmp(24, 8, 'z'));
    EXPECT_EQ(changed_sections(), "..x.");
    folder.write("sounds/tune.wav", wav("hums"));
    EXPECT_EQ(changed_sections(), "...x");
    folder.write("scripts/more.tac", "world var round = 0");
    EXPECT_EQ(changed_sections(), "x...");
}

TEST(Pack, RefusesWhatItDoesNotKnowByName) {
    SampleGame folder;
    furnish(folder);
    Bytes pack = pack_of(folder.load());
    EXPECT_THAT(summarize_pack(pack).value().features, testing::IsSupersetOf({"rules:2", "builtin:effect"}));
    EXPECT_THAT(refusal(pack, [](PackIndex& index) { index.features.emplace_back("height\x1b"); }),
                HasSubstr("the game needs 'height\\x1b', which this Tactus lacks"));
    EXPECT_EQ(refusal(pack, [](PackIndex& index) { index.sections.push_back({.name = "credits"}); }), "accepted");
    pack[8] = 2;
    EXPECT_THAT(decode_pack(pack).error().message, HasSubstr("the pack has format 2"));
}

TEST(Pack, ChecksItsIndexBeforeTrustingIt) {
    SampleGame folder;
    furnish(folder);
    const Bytes pack = pack_of(folder.load());
    EXPECT_THAT(refusal(pack, [](PackIndex& index) { index.sections[0].bytes = 0xFFFFFFFF; }), HasSubstr("512 MiB"));
    EXPECT_THAT(refusal(pack, [](PackIndex& index) { index.sections[0].bytes = 400'000'000; }),
                HasSubstr("logic section is damaged"));
    EXPECT_THAT(refusal(pack, [](PackIndex& index) { index.sections[2].digest[0] ^= 1U; }),
                HasSubstr("art section is damaged"));
    EXPECT_THAT(refusal(pack, [](PackIndex& index) { index.sections.pop_back(); }), HasSubstr("no sound section"));
    EXPECT_THAT(refusal(pack, [](PackIndex& index) { index.sections[1].name = "logic"; }), HasSubstr("one name"));
}

TEST(Pack, AnyCutOrChangedByteIsNoticed) {
    SampleGame folder;
    Bytes pack = pack_of(folder.load());
    for (std::size_t i = 0; i < pack.size(); ++i) {
        ASSERT_FALSE(decode_pack(std::span(pack).first(i))) << i;
        pack[i] ^= 0x10U;
        ASSERT_FALSE(decode_pack(pack)) << i;
        pack[i] ^= 0x10U;
    }
    EXPECT_TRUE(decode_pack(pack));
}

TEST(Pack, SharedOffsetsCannotMultiplyMemory) {
    flatbuffers::FlatBufferBuilder builder;
    const auto text = builder.CreateString(std::string(100'000, 'a'));
    std::vector<flatbuffers::Offset<fb::Name>> names(20'000);
    std::ranges::generate(names, [&] { return fb::CreateName(builder, text); });
    const auto list = builder.CreateVector(names);
    fb::LogicBuilder logic(builder);
    logic.add_names(list);
    builder.Finish(logic.Finish());
    EXPECT_THAT(decode_logic({builder.GetBufferPointer(), builder.GetSize()}).error().message,
                HasSubstr("would unpack to far more than its size"));
}

TEST(Pack, MediaMustAgreeWithTheLogic) {
    SampleGame folder;
    furnish(folder);
    const auto accepts = [game = folder.load()](void (*change)(Art&, Sounds&)) {
        Art art = *game.art;
        Sounds sounds = *game.sounds;
        change(art, sounds);
        LoadedGame changed = game;
        changed.art = std::make_shared<Art>(art);
        changed.sounds = std::make_shared<Sounds>(sounds);
        return static_cast<bool>(decode_pack(pack_of(changed)));
    };
    EXPECT_TRUE(accepts([](Art& art, Sounds&) { art.interface = nullptr; }));
    EXPECT_FALSE(accepts([](Art& art, Sounds&) { art.images[0].png.push_back(0); }));
    EXPECT_FALSE(accepts([](Art& art, Sounds&) { ++art.images[0].width; }));
    EXPECT_FALSE(accepts([](Art& art, Sounds&) { art.sheets[0].actions[1].frames.pop_back(); }));
    EXPECT_FALSE(accepts([](Art& art, Sounds&) { art.sheets[0].actions[0].frames[0].frame = 99; }));
    EXPECT_FALSE(accepts([](Art& art, Sounds&) { art.tilesets[0].tiles[0].image = 99; }));
    EXPECT_FALSE(accepts([](Art& art, Sounds&) { art.levels[0].layers[0].cells.set(0, 0, 99); }));
    EXPECT_FALSE(accepts([](Art& art, Sounds&) { art.levels[0].layers[0].cell_width = 0; }));
    EXPECT_FALSE(accepts([](Art& art, Sounds&) { art.levels[0].kind_layer = 1; }));
    EXPECT_FALSE(accepts([](Art& art, Sounds&) { art.levels.clear(); }));
    EXPECT_FALSE(accepts([](Art& art, Sounds&) { art.presentation.effects[0].count = 1'000'000; }));
    EXPECT_FALSE(accepts([](Art& art, Sounds&) { art.presentation.controls[0].buttons.clear(); }));
    EXPECT_FALSE(accepts([](Art&, Sounds& sounds) { sounds.sounds[0].bytes.push_back(0); }));
    EXPECT_FALSE(accepts([](Art&, Sounds& sounds) { sounds.music[0] = "other"; }));
}

// A hostile server hashes its own bytes, so this damage goes beneath the digests.
TEST(Pack, DamagedSectionsAreRefusedOrSafeToUse) {
    SampleGame folder;
    furnish(folder);
    const LoadedGame& game = folder.load();
    const std::vector<Bytes> sections{encode_logic(game.logic), encode_art(game), encode_sounds(game),
                                      encode_settings(game)};
    std::mt19937 random(1);
    int accepted = 0;
    constexpr int rounds = 2000;
    for (int round = 0; round < rounds; ++round) {
        const std::size_t which = round % 10 < 8 ? random() % 2 : 2 + random() % 2;
        Bytes bytes = sections[which];
        for (int damage = round % 3; damage >= 0; --damage) {
            // Most bytes are empty cells, so aim near one that is not.
            auto at = std::find_if(bytes.begin() + static_cast<int>(random() % bytes.size()), bytes.end() - 1,
                                   std::identity());
            *at = static_cast<std::uint8_t>(random() % 2 == 0 ? random() : *at + random() % 3 - 1);
        }
        LoadedGame changed = game;
        if (which > 0) {
            const auto decode = which == 1 ? decode_art : which == 2 ? decode_sounds : decode_settings;
            accepted += decode(bytes, changed) ? 1 : 0;
        } else if (const Result<sim::Game> logic = decode_logic(bytes)) {
            ++accepted;
            ASSERT_EQ(hash_after(*logic, 3), hash_after(decode_logic(encode_logic(*logic)).value(), 3)) << round;
        }
    }
    EXPECT_GT(accepted, rounds / 20);
    EXPECT_LT(accepted, rounds * 3 / 4);
}

struct Anything {
    template <typename T>
    operator T() const {
        std::abort(); // Never called, but std::optional needs it defined.
    }
};

template <typename T, typename... Given>
constexpr std::size_t member_count() {
    if constexpr (requires { T{Given()..., Anything()}; }) {
        return member_count<T, Given..., Anything>();
    } else {
        return sizeof...(Given);
    }
}

template <typename Ours, typename Stored>
constexpr std::size_t unstored = member_count<Ours>() - Stored::Traits::fields_number;

// A member that packs dropped would make a client play a different game from its server. If this fails, add the new
// member to pack_logic.fbs and logic.cpp, or count it here if sim::prepare derives it.
TEST(Pack, StoresEveryMemberThatIsNotDerived) {
    EXPECT_EQ((unstored<sim::Game, fb::Logic>), 16U);
    EXPECT_EQ((unstored<sim::Level, fb::Level>), 3U);
    EXPECT_EQ((unstored<sim::Animation, fb::Animation>), 1U);
    EXPECT_EQ((unstored<sim::Frame, fb::Frame>), 1U);
    EXPECT_EQ((unstored<sim::ObjectType, fb::ObjectType>), 5U);
    EXPECT_EQ((unstored<sim::StateDef, fb::StateDef>), 2U);
    EXPECT_EQ((unstored<sim::Action, fb::Action>), 1U);
    EXPECT_EQ((unstored<sim::TileKind, fb::TileKind>), 0U);
    EXPECT_EQ((unstored<sim::Tile, fb::Tile>), 0U);
    EXPECT_EQ((unstored<sim::TileChunk, fb::TileChunk>), 0U);
    EXPECT_EQ((unstored<sim::Placement, fb::Placement>), 0U);
    EXPECT_EQ((unstored<sim::Path, fb::Path>), 0U);
    EXPECT_EQ((unstored<sim::Function, fb::Function>), 0U);
    EXPECT_EQ((unstored<sim::Format, fb::Format>), 0U);
    EXPECT_EQ((unstored<sim::Program, fb::Program>), 0U);
    EXPECT_EQ((unstored<sim::Variable, fb::Variable>), 0U);
    EXPECT_EQ((unstored<sim::BodyDef, fb::BodyDef>), 0U);
    EXPECT_EQ((unstored<sim::AttackDef, fb::AttackDef>), 0U);
    EXPECT_EQ((unstored<sim::HeightDef, fb::HeightDef>), 0U);
    EXPECT_EQ((unstored<sim::Argument, fb::Argument>), 0U);
    EXPECT_EQ((unstored<sim::Command, fb::Command>), 0U);
    EXPECT_EQ((unstored<sim::Option, fb::Option>), 0U);
    EXPECT_EQ((unstored<sim::TextDef, fb::TextDef>), 0U);
    EXPECT_EQ((unstored<sim::Handler, fb::Handler>), 0U);
    EXPECT_EQ((unstored<sim::EnumDef, fb::EnumDef>), 0U);
}

} // namespace
} // namespace tactus::test
