#pragma once

#include "client/app/pages/pages.h"

namespace tactus::client {

/// The games and the replays that a player can choose from, and the folders that they may look in for more.
class FileLists {
public:
    using Choose = std::function<void(const std::filesystem::path&)>;
    struct Entry {
        std::filesystem::path path;
        bool is_read = false; ///< Until then, it has only its file's name for a title.
        std::string title;
        std::string duration;
        std::string date;
        std::size_t picture = 0;
    };

    explicit FileLists(Pages& pages);

    /// Opens the list of games. `choose` is called once its pages have closed.
    void choose_game(Choose choose);
    /// The one that was last opened, or else the first that is found; or empty.
    std::filesystem::path likeliest_game() const;
    /// With its title and picture.
    const Entry& game_at(const std::filesystem::path& path);

    /// Call it every frame. It reads a few more of the files that are listed, since each takes a while.
    void read_on();

private:
    enum class Kind : std::uint8_t { game, replay };

    static bool is_a(Kind kind, const std::filesystem::path& path);
    std::vector<std::filesystem::path> find_files(Kind kind) const;
    Entry& entry_at(const std::filesystem::path& path);
    void open_list(Kind kind, Choose choose);
    void list_folder(const std::filesystem::path& folder);
    void pick(const std::filesystem::path& path);
    void read_game(Entry& entry);
    void read_replay(Entry& entry);

    Pages& pages_;
    Kind kind_ = Kind::game;
    Choose choose_; ///< While a list is open.
    std::map<std::filesystem::path, Entry> entries_;
    std::vector<Entry*> listed_;
    std::filesystem::path folder_;
    std::vector<std::pair<std::filesystem::path, bool>> files_; ///< In that, with whether each leads on.
};

} // namespace tactus::client
