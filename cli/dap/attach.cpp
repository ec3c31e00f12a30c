#include "cli/common/discovery.h"
#include "cli/dap/debuggee.h"
#include "record/window_link.h"

#include <fmt/format.h>

#include <iterator>
#include <utility>

namespace tactus::cli::dap {
namespace {

Debuggee follow_window(const std::filesystem::path& folder, const record::WindowLink& link, record::WindowNews news);

/// The inputs that a window has played, and goes on playing. It leaves the window playing when it goes.
class WindowInputs final : public InputSource {
public:
    WindowInputs(std::filesystem::path folder, record::WindowLink link, std::uint64_t first_tick,
                 std::vector<std::vector<sim::Input>> steps)
        : folder_(std::move(folder)), link_(std::move(link)), first_tick_(first_tick), steps_(std::move(steps)) {}
    WindowInputs(const WindowInputs&) = delete;
    WindowInputs& operator=(const WindowInputs&) = delete;
    ~WindowInputs() override { release(); }

    std::uint64_t last_tick() const { return first_tick_ + steps_.size(); }

    /// Whether that brought more steps.
    bool fetch() {
        if (is_gone_ || replacement_) {
            return false;
        }
        Result<record::WindowNews> news = link_.fetch();
        if (!news) {
            is_gone_ = true;
            notes.push_back("The window has gone (" + news.error().message + ").");
            return false;
        }
        if (news->start) {
            replacement_ = std::move(*news);
            return false;
        }
        std::ranges::move(news->steps, std::back_inserter(steps_));
        return !news->steps.empty();
    }

    Supply inputs(const sim::World& world, std::vector<sim::Input>& inputs) override {
        if (world.tick == last_tick() && !fetch()) {
            release();
            return is_gone_ ? Supply::over : replacement_ ? Supply::replaced : Supply::later;
        }
        inputs = steps_[static_cast<std::size_t>(world.tick - first_tick_)];
        return Supply::ready;
    }

    void show(std::uint64_t tick) override { is_holding_ = !is_gone_ && !replacement_ && link_.show(tick); }

    Debuggee successor() override {
        Debuggee next = follow_window(folder_, link_, std::move(*replacement_));
        next.present = next.first.tick;
        return next;
    }

private:
    void release() {
        if (std::exchange(is_holding_, false) && !link_.resume()) {
            is_gone_ = true;
        }
    }

    std::filesystem::path folder_;
    record::WindowLink link_;
    std::uint64_t first_tick_;
    std::vector<std::vector<sim::Input>> steps_;
    std::optional<record::WindowNews> replacement_;
    bool is_holding_ = false; ///< The window is paused for the debugger.
    bool is_gone_ = false;
};

Debuggee follow_window(const std::filesystem::path& folder, const record::WindowLink& link, record::WindowNews news) {
    Debuggee debuggee{.game = std::move(news.start->game.logic), .first = std::move(news.start->world)};
    auto source = std::make_unique<WindowInputs>(folder, link, debuggee.first.tick, std::move(news.steps));
    constexpr std::uint64_t few_ticks = 600; // A window that plays on always has some more.
    for (std::uint64_t before = source->last_tick(); source->fetch() && source->last_tick() > before + few_ticks;) {
        before = source->last_tick();
    }
    debuggee.present = source->last_tick();
    debuggee.source = std::move(source);
    borrow_scripts(debuggee, folder);
    return debuggee;
}

} // namespace

Result<Debuggee> attach(const std::filesystem::path& folder) {
    if (folder.empty() || !is_game_folder(folder)) {
        return Error{fmt::format("'game' must be the folder that the window has open, with its game.toml; '{}' is not",
                                 folder.string())};
    }
    record::WindowLink link(folder);
    Result<record::WindowNews> news = link.fetch();
    if (!news) {
        return Error{fmt::format("no window is playing this game; start `tactus-client {} --watch` first ({})",
                                 folder.string(), news.error().message)};
    }
    return follow_window(folder, link, std::move(*news));
}

} // namespace tactus::cli::dap
