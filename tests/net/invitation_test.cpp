#include "net/protocol/invitation.h"
#include "net/protocol/room_code.h"
#include "net/session/game_servers.h"

#include <gmock/gmock.h>

#include <set>

namespace tactus::net {
namespace {

TEST(RoomCode, IsReadHoweverItIsTypedOrMisheard) {
    for (const char* typed :
         {"K3M7-90X1", "k3m790x1", " k3 m7 - 9O xl\n", "a3n7–9oxI", "Ｋ３Ｍ７ー９０Ｘ１", "K٣M٧-٩٠X١"}) {
        EXPECT_EQ(read_room_code(typed), "K3M7-90X1") << typed;
    }
    for (const char* typed : {"", "K3M7-90X", "K3M7-90X11", "K3M7-90XE", "K3M7.90X1", "K3M7-90X\xff"}) {
        EXPECT_EQ(read_room_code(typed), std::nullopt) << typed;
    }
    EXPECT_FALSE(is_room_code("k3m7-90x1"));
}

TEST(RoomCode, BeginsWithItsServersLetterAndUsesEverySymbol) {
    std::set<char> symbols;
    for (int count = 0; count < 500; ++count) {
        const std::string code = make_room_code('R');
        ASSERT_TRUE(is_room_code(code) && code.front() == 'R') << code;
        symbols.insert(code.back());
    }
    EXPECT_EQ(symbols.size(), content::code_symbols.size());
    EXPECT_EQ(make_room_code('/').front(), 'K');
}

TEST(Invitation, ALinkNamesTheRoomAndAServerThatTheGameDoesNot) {
    const std::string brief = write_link("https://example.org/game/?v=2", "M000-1111", std::nullopt);
    EXPECT_EQ(brief, "https://example.org/game/?v=2#code=M000-1111");
    EXPECT_EQ(read_invitation("come! <" + brief + "> now").value().code, "M000-1111");
    EXPECT_FALSE(read_invitation(brief).value().server);

    const LinkedServer server{{"2001:db8::7", 7000}, 7001, random_key()};
    const std::string link = write_link("", "M000-1111", server);
    const GameServer read = read_invitation(link).value().server.value();
    EXPECT_EQ(to_string(read.address), "[2001:db8::7]:7000");
    EXPECT_EQ(read.key, server.key);
    EXPECT_THAT(read_invitation(link.substr(0, link.size() - 1)).error().message, testing::HasSubstr("not whole"));

    const std::string escaped = "x#code=M000-1111&server=%5B::1%5D%3A9&key=" + std::string(64, 'a');
    EXPECT_EQ(to_string(read_invitation(escaped).value().server.value().address), "[::1]:9");
}

TEST(GameServers, ACodeLeadsToOneAndNoLinkChangesItsKey) {
    const content::Online online{
        .servers = {{.address = "eu.example.org:1", .key = std::string(64, '1'), .letter = "K"},
                    {.address = "us.example.org:2", .key = std::string(64, '2'), .letter = "M"}}};
    const std::vector<GameServer> all = servers_of(online);
    EXPECT_EQ(servers_for(all, "").value().size(), 2U);
    EXPECT_EQ(servers_for(all, "M000-1111").value().at(0).address.port, 2);
    EXPECT_THAT(servers_for(all, "R000-1111").error().message, testing::HasSubstr("update the game"));
    EXPECT_EQ(as_named_in(online, {{"us.example.org", 2}, random_key()}).key, all[1].key);
    for (const std::optional<Key>& linked : {std::optional<Key>(), std::optional(random_key())}) {
        const std::vector<GameServer> servers = servers_of(online, GameServer{{"us.example.org", 2}, linked});
        EXPECT_EQ(servers_for(servers, "M000-1111").value().at(0).key, all[1].key);
    }

    const std::vector<GameServer> from_page = servers_of(online, GameServer{{"page.example.org", 3}, all[1].key});
    EXPECT_EQ(servers_for(from_page, "M000-1111").value().at(0).address.port, 3);
    EXPECT_EQ(servers_for(servers_of(online, GameServer{{"localhost", 4}}), "M000-1111").value().at(0).address.port, 4);
}

} // namespace
} // namespace tactus::net
