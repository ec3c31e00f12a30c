#include "net/session/client_registry.h"
#include "tests/support/files.h"

#include <gmock/gmock.h>

#include <thread>

namespace tactus::test {
namespace {

TEST(ClientRegistry, WaitsForAClientThatIsStillBeingClearedAway) {
    const TempDir folder;
    std::optional<net::RegisteredClient> killed = net::RegisteredClient::add(folder.path()).value();
    const std::uint64_t id = killed->ids_for({}).own;
    EXPECT_THAT(net::RegisteredClient::add(folder.path(), {})->ids_for({}).running, testing::ElementsAre(id));

    const std::jthread system([&killed] {
        std::this_thread::sleep_for(std::chrono::milliseconds(50));
        killed.reset();
    });
    const net::ClientIds ids = net::RegisteredClient::add(folder.path(), std::chrono::minutes(1))->ids_for({});
    EXPECT_THAT(ids.ended, testing::Contains(id));
    EXPECT_THAT(ids.running, testing::IsEmpty());
}

} // namespace
} // namespace tactus::test
