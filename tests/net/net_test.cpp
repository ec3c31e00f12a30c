#include "net/inputs/input_queue.h"
#include "net/prediction/event_ledger.h"
#include "net/session/client_session.h"
#include "net/session/pack_cache.h"
#include "net/transport/impaired.h"
#include "net/transport/memory.h"
#include "net/transport/udp.h"
#include "os/files.h"
#include "tests/support/files.h"

#include <gmock/gmock.h>

#include <random>
#include <set>

namespace tactus::net {
namespace {

using namespace std::chrono_literals;
using testing::ElementsAre;

TEST(Bits, NumbersOfEverySizeComeBack) {
    std::vector<std::int64_t> numbers{0, std::numeric_limits<std::int64_t>::min(),
                                      std::numeric_limits<std::int64_t>::max()};
    std::mt19937_64 random(1);
    for (int count = 0; count < 1000; ++count) {
        numbers.push_back(static_cast<std::int64_t>(random()) >> (count % 64));
    }
    BitWriter out;
    for (const std::int64_t number : numbers) {
        out.number(number);
        out.count(static_cast<std::uint32_t>(number));
    }
    const Bytes bytes = out.bytes();
    BitReader in(bytes);
    for (const std::int64_t number : numbers) {
        ASSERT_EQ(in.number(), number);
        ASSERT_EQ(in.count(0xFFFFFFFF), static_cast<std::uint32_t>(number));
    }
    EXPECT_TRUE(in.ok());
    EXPECT_EQ(in.bits(8), 0U);
    EXPECT_FALSE(in.ok());
}

TEST(Bits, ShortCountersWidenAcrossTheirWrap) {
    EXPECT_EQ(widen_16_bits(2, 0xFFFE), 0x10002U);
    EXPECT_EQ(widen_16_bits(0xFFFE, 0x30002), 0x2FFFEU);
    EXPECT_EQ(widen_16_bits(0xFFFE, 2), 0xFFFEU);
}

TEST(InputPacket, KeepsTheNewestTicksWhenAllWouldNotFit) {
    std::mt19937 random(1);
    InputPacket packet{.players = 4, .end_tick = 100'000, .ticks = std::vector<LocalControls>(InputPacket::max_ticks)};
    for (LocalControls& tick : packet.ticks) {
        for (sim::Controls& controls : tick) {
            controls = {static_cast<std::uint16_t>(random()),
                        {127, static_cast<std::int8_t>(random() % 100), -127, 0},
                        static_cast<std::int32_t>(random()),
                        static_cast<std::int32_t>(random())};
        }
    }
    const Bytes bytes = encode_input_packet(packet);
    EXPECT_LE(bytes.size(), max_packet_bytes);
    const InputPacket read = decode_input_packet(bytes, 99'990, 0).value();
    EXPECT_EQ(read.end_tick, packet.end_tick);
    ASSERT_FALSE(read.ticks.empty());
    EXPECT_TRUE(std::ranges::equal(read.ticks, std::span(packet.ticks).last(read.ticks.size())));
}

/// Gives a queue one player's buttons for the ticks from `first`.
void add_buttons(InputQueue& queue, std::uint64_t first, const std::vector<std::uint16_t>& buttons, std::uint64_t now) {
    InputPacket packet{.players = 1, .end_tick = first + buttons.size()};
    for (const std::uint16_t held : buttons) {
        packet.ticks.push_back({sim::Controls{.buttons = held}});
    }
    queue.add(packet, now);
}

std::vector<int> take_buttons(InputQueue& queue, std::uint64_t first, std::uint64_t end) {
    std::vector<int> buttons;
    for (std::uint64_t tick = first; tick < end; ++tick) {
        buttons.push_back(queue.take(tick, false).controls[0].buttons);
    }
    return buttons;
}

TEST(InputQueue, AMissingInputRepeatsTheLastAndALateTapIsPlayed) {
    InputQueue queue;
    add_buttons(queue, 0, {2}, 0);
    EXPECT_THAT(take_buttons(queue, 0, 4), ElementsAre(2, 2, 2, 2));
    add_buttons(queue, 0, {2, 3, 2, 2, 2, 2}, 4);
    EXPECT_THAT(take_buttons(queue, 4, 6), ElementsAre(3, 2));
    EXPECT_EQ(queue.take_timing()->lead, -3);
}

TEST(InputQueue, ALateSecondPressOfAHeldButtonIsLetGoFirst) {
    InputQueue queue;
    add_buttons(queue, 0, {1}, 0);
    take_buttons(queue, 0, 3);
    add_buttons(queue, 1, {0, 1, 1, 1, 1}, 3);
    EXPECT_THAT(take_buttons(queue, 3, 6), ElementsAre(0, 1, 1));
}

TEST(InputQueue, InputsFromFarAheadOrAnOldEpochDoNothing) {
    InputQueue queue;
    add_buttons(queue, InputQueue::max_lead, {1}, 0);
    EXPECT_FALSE(queue.take(InputQueue::max_lead, false).lead);
    queue.restart();
    add_buttons(queue, 200, {1}, 200);
    EXPECT_THAT(take_buttons(queue, 200, 201), ElementsAre(0));
}

TEST(EventLedger, AnEventThatACorrectionMovesPlaysOnce) {
    EventLedger ledger;
    ledger.predict({{.id = 1, .name = 5, .source = 9}, 100});
    ledger.settle(90);
    EXPECT_EQ(ledger.take().started.size(), 1U);

    ledger.doubt_predictions();
    ledger.predict({{.id = 2, .name = 5, .source = 9}, 102});
    ledger.settle(95);
    const ViewEvents moved = ledger.take();
    EXPECT_TRUE(moved.started.empty() && moved.cancelled.empty());

    ledger.settle(103);
    EXPECT_THAT(ledger.take().cancelled, ElementsAre(1));
}

TEST(Messages, DamageNeverCrashesTheReader) {
    const Bytes sound = encode_message(message::Roster{{{1, "One", false}, {2, "Two", true}}});
    EXPECT_EQ(std::get<message::Roster>(decode_message(sound).value()).occupants.at(1).name, "Two");
    std::size_t refused = 0;
    for (std::size_t bit = 0; bit < sound.size() * 8; ++bit) {
        Bytes damaged = sound;
        damaged[bit / 8] ^= static_cast<std::uint8_t>(1U << bit % 8);
        refused += decode_message(damaged) ? 0U : 1U;
        damaged.resize(bit / 8);
        refused += decode_message(damaged) ? 0U : 1U;
    }
    EXPECT_GT(refused, sound.size() * 8);
}

TEST(Messages, TextIsCutAtACharacterAndLosesWhatIsNotPrintable) {
    EXPECT_EQ(printable("  a\tb\xff\xc2\x9b c  ", 32), "ab c");
    EXPECT_EQ(printable("你好", 5), "你");
}

/// Both ends of an encrypted connection.
struct Wire {
    explicit Wire(const Impairment& impairment = {}) : far(impair(network.listen(), impairment)) {
        const KeyPair lasting = make_key_pair();
        const KeyPair fresh = make_key_pair();
        const KeyPair own = make_key_pair();
        client.secure(client_keys(own, {lasting.public_key, fresh.public_key}).value());
        server.secure(server_keys(lasting, fresh, own.public_key).value());
    }

    std::vector<Bytes> arrivals(Time now = {}) const {
        std::vector<Bytes> messages;
        while (std::optional<Transport::Event> event = far->receive(now)) {
            if (event->kind == Transport::Event::Kind::message) {
                messages.push_back(std::move(event->bytes));
            }
        }
        return messages;
    }

    MemoryNetwork network;
    std::unique_ptr<Transport> far;
    std::unique_ptr<Transport> near = network.dial();
    Link client{*near, near->connect()};
    Link server{*far, client.peer()};
};

TEST(Link, TakesEachPacketOnceInAnyOrderAndNoneThatIsAltered) {
    Wire wire;
    wire.client.send_packet(Bytes{1});
    wire.client.send_packet(Bytes{2});
    const std::vector<Bytes> sent = wire.arrivals();
    for (std::size_t byte = 0; byte < sent[1].size(); ++byte) {
        Bytes altered = sent[1];
        altered[byte] ^= 1U;
        ASSERT_FALSE(wire.server.read_packet(altered));
    }
    EXPECT_FALSE(wire.client.read_packet(sent[1]));
    EXPECT_THAT(wire.server.read_packet(sent[1])->bytes, ElementsAre(2));
    EXPECT_THAT(wire.server.read_packet(sent[0])->bytes, ElementsAre(1));
    EXPECT_FALSE(wire.server.read_packet(sent[0]));
}

TEST(Link, OnlyTheHolderOfTheLastingKeyCanRead) {
    const KeyPair lasting = make_key_pair();
    const KeyPair fresh = make_key_pair();
    const KeyPair own = make_key_pair();
    const SessionKeys client = client_keys(own, {lasting.public_key, fresh.public_key}).value();
    const KeyPair pretended{lasting.public_key, make_key_pair().secret_key};
    EXPECT_EQ(server_keys(lasting, fresh, own.public_key)->receive, client.send);
    EXPECT_NE(server_keys(pretended, fresh, own.public_key)->receive, client.send);
    EXPECT_FALSE(client_keys(own, {}));
}

TEST(Impairment, LosesRepeatsAndReordersPacketsButNoMessage) {
    Wire wire({.delay = 100ms, .jitter = 50ms, .loss = 0.2, .duplication = 0.1});
    for (std::uint8_t number = 0; number < 200; ++number) {
        wire.near->send(wire.client.peer(), Channel::unreliable, Bytes{number});
        wire.near->send(wire.client.peer(), Channel::reliable, Bytes{number, 0});
    }
    EXPECT_TRUE(wire.arrivals(0ms).empty());
    std::array<std::vector<int>, 2> numbers;
    for (const Bytes& message : wire.arrivals(10s)) {
        numbers[message.size() - 1].push_back(message[0]);
    }
    EXPECT_EQ(numbers[1].size(), 200U);
    EXPECT_TRUE(std::ranges::is_sorted(numbers[1]));
    EXPECT_FALSE(std::ranges::is_sorted(numbers[0]));
    const std::set<int> distinct(numbers[0].begin(), numbers[0].end());
    EXPECT_NEAR(static_cast<double>(distinct.size()), 160, 20);
    EXPECT_GT(numbers[0].size(), distinct.size());
}

TEST(PackCache, DropsTheLeastRecentlyUsedAndDistrustsDamage) {
    const test::TempDir folder;
    const std::filesystem::path bystander = folder.write("mine.tpk", std::string(500, 'x'));
    const PackCache cache(folder.path(), 250);
    const std::array packs{Bytes(100, 1), Bytes(100, 2), Bytes(100, 3)};
    const auto path_of = [&](const Bytes& pack) {
        return folder.path() / (content::to_hex(content::digest_of(pack)) + ".tpk");
    };
    ASSERT_TRUE(cache.add(packs[0]) && cache.add(packs[1]));
    std::filesystem::last_write_time(path_of(packs[0]), std::filesystem::file_time_type::clock::now() - 2h);
    std::filesystem::last_write_time(path_of(packs[1]), std::filesystem::file_time_type::clock::now() - 1h);
    EXPECT_EQ(cache.find(content::digest_of(packs[0])), packs[0]);

    ASSERT_TRUE(cache.add(packs[2]));
    EXPECT_TRUE(cache.find(content::digest_of(packs[0])));
    EXPECT_FALSE(cache.find(content::digest_of(packs[1])));
    EXPECT_TRUE(std::filesystem::exists(bystander));

    ASSERT_TRUE(os::write_file(path_of(packs[2]), packs[1]));
    EXPECT_FALSE(cache.find(content::digest_of(packs[2])));
}

TEST(Address, IsReadStrictlyAndOnlyLoopbackGoesUnpinned) {
    EXPECT_EQ(to_string(parse_address("localhost").value()), "localhost:7460");
    for (const char* bad : {"", ":1", "host:", "host:0", "host:65536", "host:1x", "[::1", "[::1]7460",
                            "[::1]:", "[host]:1", "[]", "a:b:c"}) {
        EXPECT_FALSE(parse_address(bad)) << bad;
    }
    EXPECT_EQ(to_string(parse_address("[2001:DB8:0::1]:9").value()), "[2001:db8::1]:9");
    EXPECT_EQ(to_string(parse_address("::1").value()), "[::1]:7460");
    EXPECT_EQ(to_string(parse_address("[fe80::1%eth0]").value()), "[fe80::1%eth0]:7460");
    EXPECT_TRUE(is_loopback({"::1"}));
    EXPECT_FALSE(is_loopback({"::"}));
    EXPECT_TRUE(is_loopback({"127.0.0.2"}));
    EXPECT_FALSE(is_loopback({"127.example.org"}));
    EXPECT_TRUE(options_for({"localhost"}).known_servers.empty());
}

} // namespace
} // namespace tactus::net
