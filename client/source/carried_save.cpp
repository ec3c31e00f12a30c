#include "client/source/carried_save.h"

#include "client/source/log.h"
#include "client/source/save_slots.h"

namespace tactus::client {

void CarriedSave::lend_to(net::SessionOptions& options, const std::optional<std::filesystem::path>& path) {
    path_ = path;
    own_game_ = options.game;
    options.bring = [this](const GamePtr& game, bool with_world) { return pack(game, with_world); };
    options.on_carried = [this](net::ByteSpan parcel) {
        if (const Result<void> taken = home_ ? home_->unpack(parcel) : Result<void>(); !taken) {
            report("not_saved", "Your progress was not saved: ", taken.error());
        }
    };
}

net::Bytes CarriedSave::pack(const GamePtr& game, bool with_world) {
    if (std::exchange(opened_for_, game) != game) {
        static_cast<void>(close()); // A failure has been shown, and will be again.
        const std::filesystem::path path = path_ ? *path_ : save_slot_path(*game, chosen_save_slot(*game));
        if (path.empty()) {
            return {};
        }
        Result<std::unique_ptr<content::HomeSave>> home = content::HomeSave::open(path, game, own_game_.get());
        if (!home) {
            report("not_carried", "You are playing without your saved game: ", home.error());
            return {};
        }
        home_ = std::move(home).value();
    }
    net::Bytes parcel = home_ ? home_->pack(with_world) : net::Bytes();
    if (parcel.size() > content::max_brought_bytes) {
        report("not_carried", "You are playing without your saved game: ",
               {"it has " + std::to_string(parcel.size()) + " bytes to bring, and the limit is " +
                std::to_string(content::max_brought_bytes)});
        static_cast<void>(close());
        parcel.clear();
    }
    return parcel;
}

void CarriedSave::report(const char* key, const std::string& words, const Error& error) {
    if (std::exchange(last_problem_, error.message) != error.message) {
        messages_.push_back({words + error.message, true, key, error.message});
        log_line(words + error.message);
    }
}

void CarriedSave::update(net::Time now) {
    if (!home_) {
        return;
    }
    const bool writes = now >= next_write_ && (home_->has_changes() || !failure().empty());
    next_write_ = writes ? now + std::chrono::seconds(1) : next_write_;
    if (const Result<void> written = home_->update(writes); !written) {
        log_line("Your progress is not being saved: " + written.error().message);
    }
}

void CarriedSave::write() {
    static_cast<void>(home_ && home_->write()); // It is then the failure().
}

Result<void> CarriedSave::close() {
    const std::unique_ptr<content::HomeSave> home = std::move(home_);
    return home ? home->write() : Result<void>();
}

} // namespace tactus::client
