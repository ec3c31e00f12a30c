#pragma once

#include "server/host/fleet.h"
#include "server/room/log.h"

#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>

namespace tactus::server {

// The lists that each server of a fleet keeps in its GameServer.
inline constexpr const char* codes_list = "rooms";   ///< Its rooms' codes. What is spare is how many more it can open.
inline constexpr const char* public_list = "public"; ///< Its public rooms, each as "CODE PLAYERS SEATS LEVEL".
inline constexpr const char* parties_list = "parties"; ///< The numbers of players that one of those has seats for.

/// The public rooms in a GameServerList, those with seats first. It takes any bytes.
std::vector<net::ServerStatus::Room> read_fleet_rooms(const std::string& text);

/// A GameServerAllocation's outcome. It takes any bytes.
Fleet::Answer read_allocation(const std::string& text);

/// An Agones Fleet, through Kubernetes' API as `kubectl proxy` offers it on this machine.
class AgonesFleet final : public Fleet {
public:
    /// `fleet` is NAMESPACE/NAME.
    AgonesFleet(const std::string& fleet, std::uint16_t api_port, Log log);

    void ask(Question question) override;
    std::vector<Answer> take_answers() override;
    std::vector<net::ServerStatus::Room> rooms() const override;

private:
    void answer_questions(const std::stop_token& stop);
    void watch_rooms(const std::stop_token& stop);
    /// The body of the reply, which is empty after a failure.
    std::string call(const std::string& method, const std::string& path, const std::string& body);

    std::string namespace_;
    std::string name_;
    std::uint16_t api_port_;
    Log log_;

    mutable std::mutex mutex_;
    std::condition_variable_any changed_;
    std::deque<std::pair<Question, net::Time>> questions_; ///< With when each was asked.
    std::vector<Answer> answers_;
    std::vector<net::ServerStatus::Room> rooms_;
    net::Time next_warning_{};
    std::vector<std::jthread> threads_;
};

} // namespace tactus::server
