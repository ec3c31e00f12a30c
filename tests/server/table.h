#pragma once

#include "net/session/bots.h"
#include "net/transport/impaired.h"
#include "net/transport/memory.h"
#include "server/room/room.h"

#include <list>

namespace tactus::test {

using namespace std::chrono_literals;

using GamePointer = std::shared_ptr<const content::LoadedGame>;

/// A game in the checkout, starting on a level.
GamePointer load(const std::filesystem::path& folder, const std::string& level = "");
GamePointer arena(const std::string& level);
GamePointer manor(const std::string& level = "hall");

/// Of the last tick that plays as it was recorded.
std::uint64_t hash_at_end_of(const std::filesystem::path& recording);

inline constexpr sim::Controls holding_right{.axes = {sim::Controls::axis_max, 0, 0, 0}};
inline constexpr sim::Controls holding_jump{.buttons = 1};

/// A room and its clients on an in-memory network, with a clock that runs as fast as they do.
class Table {
public:
    struct Client {
        std::unique_ptr<net::BotClient> bot;
        bool is_bot = true;     ///< Otherwise the test sets its controls.
        bool is_frozen = false; ///< It is not updated.
        net::ViewEvents events;

        net::ClientSession& session() const { return bot->session(); }
        net::ClientSession* operator->() const { return &bot->session(); }
        const sim::Object* avatar_in(const sim::State& world) const;

        /// As "Buy(potion, 1)".
        bool send(std::string_view call, std::size_t local_player = 0) const;
    };

    /// The inputs feed is allowed to reveal private variables.
    explicit Table(GamePointer loaded, server::RoomOptions options = {});

    /// Unless `options` has a game, the client is given the room's.
    Client& add_bot(const net::Impairment& impairment = {}, net::SessionOptions options = {});
    Client& add_player(const net::Impairment& impairment = {}, net::SessionOptions options = {});

    /// With exactly these options.
    Client& add_stranger(net::SessionOptions options, const std::string& host = "local",
                         const net::Impairment& impairment = {});

    void frame();
    void run(net::Time duration);

    /// Empty if all that the client has confirmed is as the server had it at that tick; otherwise what is not.
    std::string disagreement(const Client& client) const;

    bool has_logged(std::string_view words) const;
    std::uint16_t type(std::string_view name) const;
    std::size_t count(const sim::State& world, std::string_view type_name) const;
    sim::Cell variable(const sim::State& world, const sim::Object& object, std::string_view name) const;
    sim::Cell world_variable(const sim::State& world, std::string_view name) const;
    sim::Cell player_variable(const sim::State& world, std::uint16_t seat, std::string_view name) const;
    const sim::Object* first(const sim::State& world, std::string_view type_name) const;
    std::uint16_t level(std::string_view name) const;

    GamePointer game;
    std::vector<std::string> log;
    std::vector<sim::Input> inputs; ///< All that the world has been given, but for controls.
    net::MemoryNetwork network;
    std::unique_ptr<server::Room> room;
    std::list<Client> clients;
    net::Time now{};
    net::Time frame_time = net::Time(1s) / 120;
    double client_clock_rate = 1; ///< Against the server's.
    bool is_room_frozen = false;
    bool keeps_history = false; ///< Needed for disagreement().

private:
    std::vector<sim::State> history_ = std::vector<sim::State>(128);
    std::uint64_t last_seed_ = 0;
};

} // namespace tactus::test
