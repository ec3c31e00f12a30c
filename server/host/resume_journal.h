#pragma once

#include "os/file_lock.h"
#include "server/host/room_file_stem.h"
#include "server/room/room.h"

#include <set>

namespace tactus::server {

/// What a server needs after a crash, and its recordings may not hold: which one each room was writing, and who may
/// take which seat with what secret. It is a folder beside the recordings, for its owner alone, which a clean end
/// removes.
class ResumeJournal {
public:
    struct Entry {
        std::filesystem::path recording;
        std::vector<GuestInfo> guests;
        Door door;
        std::optional<std::uint32_t> bots;
        bool is_public = false;
    };

    ResumeJournal(std::filesystem::path record_folder, std::uint16_t port);

    /// The ports of the servers that have a journal in a folder, the latest first.
    static std::vector<std::uint16_t> ports_in(const std::filesystem::path& record_folder);

    /// The file names of the recordings that other servers are writing in a folder, or could resume from.
    static std::set<std::filesystem::path> recordings_in_use(const std::filesystem::path& record_folder,
                                                             std::uint16_t own_port);

    /// Makes the folder if it is missing, and keeps other servers out of it for as long as this lasts.
    Result<void> take();
    void remove();

    /// For a server that has no other lasting key, since clients return only to the key that they left.
    std::filesystem::path key_file() const { return folder_ / "server.key"; }

    std::vector<std::string> rooms() const;
    Result<Entry> read(const std::string& room) const;
    Result<void> write(const std::string& room, const Entry& entry) const;
    void erase(const std::string& room) const;

private:
    std::filesystem::path file_of(const std::string& room) const { return folder_ / (room_file_stem(room) + ".json"); }

    std::filesystem::path record_folder_;
    std::filesystem::path folder_;
    std::optional<os::FileLock> lock_;
};

/// Plays a room's recording to its last whole tick.
Result<Recovery> recover(const ResumeJournal::Entry& entry, const sim::Game& game);

} // namespace tactus::server
