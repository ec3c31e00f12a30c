#include "net/protocol/bits.h"
#include "net/protocol/transfer.h"
#include "net/session/pack_download.h"
#include "tests/support/files.h"

#include <gtest/gtest.h>

#include <map>
#include <random>

namespace tactus::net {
namespace {

using namespace std::chrono_literals;

struct Path {
    Time round_trip = 150ms;
    double loss = 0;
    double bytes_per_second = 1e6;
    Time buffer = 100ms; ///< What would wait longer at the router is dropped.
};

/// One direction of a path.
class Bottleneck final : public Transport {
public:
    Bottleneck(const Path& path, const Time& now) : path_(path), now_(now) {}

    void send(PeerId /*peer*/, Channel /*channel*/, ByteSpan bytes) override {
        bytes_sent += bytes.size();
        const Time wait = std::max(free_at_ - now_, Time{});
        if (wait <= path_.buffer) {
            waits.push_back(wait);
            free_at_ = now_ + wait + from_seconds(static_cast<double>(bytes.size()) / path_.bytes_per_second);
            if (static_cast<double>(random_() % 1000) >= path_.loss * 1000) {
                on_the_way_.emplace(free_at_ + path_.round_trip / 2, Bytes(bytes.begin(), bytes.end()));
            }
        }
    }
    std::optional<Event> receive(Time now) override {
        if (on_the_way_.empty() || on_the_way_.begin()->first > now) {
            return std::nullopt;
        }
        return Event{.bytes = std::move(on_the_way_.extract(on_the_way_.begin()).mapped())};
    }
    PeerId connect() override { return 1; }
    void disconnect(PeerId /*peer*/) override {}
    void flush(Time /*now*/) override {}
    std::size_t backlog(PeerId /*peer*/) const override { return 0; }
    std::string host_of(PeerId /*peer*/) const override { return ""; }
    Traffic traffic() const override { return {}; }

    std::size_t bytes_sent = 0;
    std::vector<Time> waits;

private:
    Path path_;
    const Time& now_;
    Time free_at_{};
    std::multimap<Time, Bytes> on_the_way_;
    std::mt19937 random_{7};
};

Bytes noise_of_size(std::size_t size) {
    Bytes bytes(size);
    std::ranges::generate(bytes, [random = std::mt19937(1)]() mutable { return static_cast<std::uint8_t>(random()); });
    return bytes;
}

struct Carried {
    double seconds = 0;
    double overhead = 0; ///< Bytes sent for each that was wanted.
    Time median_wait{};
};

/// On a simulated clock.
Carried carry(const Path& path, std::size_t size) {
    Time now{};
    Bottleneck down(path, now);
    Bottleneck up(path, now);
    Link server(down, 1);
    Link client(up, 1);
    server.secure({});
    client.secure({});
    const auto bytes = std::make_shared<const Bytes>(noise_of_size(size));
    Upload upload(1, bytes);
    Download download(1);
    for (; !download.is_complete() && now < 60s; now += 16ms) {
        while (const auto event = up.receive(now)) {
            upload.read_receipt(server.read_packet(event->bytes).value().bytes, now);
        }
        upload.send_some(server, now);
        while (const auto event = down.receive(now)) {
            EXPECT_TRUE(download.add(client.read_packet(event->bytes).value().bytes));
        }
        download.send_receipt(client, now);
    }
    EXPECT_TRUE(std::ranges::equal(download.whole_start(), *bytes));
    std::ranges::sort(down.waits);
    return {to_seconds(now), static_cast<double>(down.bytes_sent) / static_cast<double>(size),
            down.waits[down.waits.size() / 2]};
}

Bytes block_of(std::uint32_t total, std::uint32_t block, ByteSpan bytes) {
    BitWriter header;
    header.bits(pack_transfer, 32);
    header.bits(total, 32);
    header.bits(block, 32);
    Bytes packet = header.bytes();
    packet.insert(packet.end(), bytes.begin(), bytes.end());
    return packet;
}

TEST(Transfer, IsNotHeldBackByDelayOrLightLoss) {
    const Carried fast = carry({.loss = 0.05, .bytes_per_second = 10e6}, 2'000'000);
    EXPECT_LT(fast.seconds, 2);
    EXPECT_LT(fast.overhead, 1.2);
    EXPECT_LT(carry({.loss = 0.05, .bytes_per_second = 1e6}, 6'000'000).seconds, 6 / 0.95 / 0.75);
    EXPECT_LT(carry({.round_trip = 700ms, .loss = 0.3}, 100'000).seconds, 30);
}

TEST(Transfer, FillsASlowPathWithoutFloodingIt) {
    const Carried deep = carry({.round_trip = 40ms, .bytes_per_second = 250e3, .buffer = 2s}, 2'000'000);
    EXPECT_LT(deep.seconds, 8 / 0.9);
    EXPECT_LT(deep.median_wait, 60ms);
    EXPECT_LT(deep.overhead, 1.1);
    const Carried shallow = carry({.bytes_per_second = 500e3, .buffer = 20ms}, 3'000'000);
    EXPECT_LT(shallow.seconds, 6 / 0.7);
    EXPECT_LT(shallow.overhead, 1.25);
}

TEST(Transfer, RefusesSizesThatAreTooLargeOrDoNotAddUp) {
    const Bytes whole(block_bytes, 1);
    constexpr std::uint32_t total = block_bytes + 2;
    EXPECT_FALSE(Download(pack_transfer).add(block_of(0xFFFFFFFF, 0, whole)));
    Download download(pack_transfer);
    EXPECT_TRUE(download.add(block_of(total, 1, Bytes{2, 3})));
    EXPECT_FALSE(download.add(block_of(total, 1, Bytes{2, 3, 4})));
    EXPECT_FALSE(download.add(block_of(total, 2, Bytes{2})));
    EXPECT_FALSE(download.add(block_of(total + 1, 0, whole)));
    EXPECT_FALSE(download.is_complete());
    EXPECT_TRUE(download.add(block_of(total, 0, whole)));
    EXPECT_TRUE(download.is_complete());
    EXPECT_EQ(download.whole_start().back(), 3);
}

TEST(PackDownload, KeepsItsStartForAnotherRunUntilThatProvesWrong) {
    const test::TempDir cache;
    const Bytes pack = noise_of_size(2 * block_bytes);
    const content::Digest digest = content::digest_of(pack);
    const Bytes last = block_of(2 * block_bytes, 1, ByteSpan(pack).last(block_bytes));
    for (const bool is_honest : {true, false}) {
        const Bytes first = is_honest ? Bytes(pack.begin(), pack.begin() + block_bytes) : Bytes(block_bytes, 9);
        ASSERT_TRUE(PackDownload(digest, cache.path()).add(block_of(2 * block_bytes, 0, first)));
        {
            PackDownload again(digest, cache.path());
            EXPECT_EQ(again.blocks().first_missing(), 1U);
            EXPECT_EQ(static_cast<bool>(again.add(last)), is_honest);
        }
        EXPECT_TRUE(std::filesystem::is_empty(cache.path()));
    }
}

} // namespace
} // namespace tactus::net
