#pragma once

#include "content/save/save_store.h"

#include <functional>
#include <set>

namespace tactus::content {

struct SaveOptions {
    std::filesystem::path path; ///< Empty keeps no file, and those who leave only for as long as the match lasts.
    std::uint64_t budget = 0;   ///< As SaveStore's.
    /// If set, whether an identity is one that never enters the save, such as a bot's.
    std::function<bool(std::uint64_t)> is_left_out;
};

/// The sorted cells that a save has of the world, the objects and these players. sim::load_input() takes them.
std::vector<sim::SavedCell> cells_in_save(const SaveDocument& save, const LoadedGame& game,
                                          const std::set<std::uint64_t>& players);

/// For sim::carry_over(): what a save has of this world, and `to` can read but `from` could not. Those are variables
/// that are new to the game or have come back, and ones that a newly listed renaming carries over.
Result<std::vector<sim::SavedCell>> cells_gained_by_patch(const std::filesystem::path& save, const sim::State& world,
                                                          const LoadedGame& from, const LoadedGame& to);

/// Stands between a host's world and its save. It hands each player their saved variables as they join, and takes them
/// back after they leave. It saves when a script asks, and with Settings::auto_save also within two seconds of a change
/// and on closing. The inputs that it makes depend on the save and the match alone, and never on the disk's speed.
class SaveKeeper {
public:
    /// Fails as SaveFile::open does. `game` must outlive the result.
    static Result<std::unique_ptr<SaveKeeper>> open(const LoadedGame& game, SaveOptions options);

    SaveKeeper(const LoadedGame& game, SaveOptions options, std::optional<SaveFile> file);

    std::vector<std::string> warnings() const;

    /// Whether tick 0 starts the match again, from the save.
    bool has_save_to_load() const;

    /// Call it with each tick's inputs, which it adds to. A `load` among them replaces the save.
    void before_step(const sim::State& world, std::vector<sim::Input>& inputs);

    /// Call it after each step of the host's own world, and never with a predicted one. An error is of an earlier
    /// write, or of the budget; the same one is given once, while the write is tried again every two seconds.
    Result<void> after_step(const sim::World& world);

    /// The input that starts the match afresh from another save, for the next before_step().
    sim::Input load(SaveDocument save);

    /// Takes a player's variables as the world has them now.
    void keep_player(const sim::State& world, std::uint64_t identity);

    /// While a bot plays as this player, the save ignores them. Afterwards they get back what it holds.
    void begin_stand_in(std::uint64_t identity) { stand_ins_[identity] = false; }
    void end_stand_in(std::uint64_t identity);

    /// Whether the save has a world. If not, a guest may bring one, which the save must then ignore.
    bool has_world() const { return !store_.find({}).values.empty(); }
    void ignore_world(bool is_ignored) { is_world_ignored_ = is_ignored; }

    /// Call it when the match ends, or may end without notice. It waits until all that is due is on disk.
    Result<void> close(const sim::State& world);

    /// Whether after_step() has a write to start or to finish.
    bool is_writing() const { return store_.is_writing(); }

    /// Nothing without a file.
    std::optional<SaveHealth> health() const;

private:
    using Identities = std::set<std::uint64_t>;

    bool is_left_out(std::uint64_t identity) const { return options_.is_left_out && options_.is_left_out(identity); }
    sim::Input start_from(const SaveDocument& save, const Identities& players);
    std::vector<sim::SavedCell> cells_to_recall(const sim::State& world, std::span<const sim::Input> inputs,
                                                bool forgets);
    void keep(SaveHolder holder, std::span<const sim::SavedCell> cells);
    void keep_leavers(const sim::State& world);
    void erase(const sim::Erased& erased);
    void save(const sim::State& world);

    const LoadedGame& game_;
    SaveOptions options_;
    SaveStore store_;
    /// Holders' cells as they were last kept, so that only those who change cost a record's work.
    std::map<SaveHolder, std::vector<sim::SavedCell>> kept_;
    std::map<std::uint64_t, bool> stand_ins_; ///< By identity, whether it ends in the next tick.
    std::optional<SaveDocument> next_load_;
    bool is_forget_due_ = false;
    bool is_world_ignored_ = false;
    std::uint32_t ticks_since_check_ = 0;
    Result<void> refusal_; ///< The first, until after_step() gives it.
};

} // namespace tactus::content
