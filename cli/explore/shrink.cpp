#include "cli/explore/shrink.h"

#include <algorithm>

namespace tactus::cli {
namespace {

/// Ticks that a changed plan's last move is held for beyond its end, in case the problem only comes a little later.
constexpr std::uint32_t grace_ticks = 30;

class Shrinker {
public:
    Shrinker(const SearchSetup& setup, Finding finding, std::uint64_t tick_budget)
        : setup_(setup), best_(std::move(finding)), tick_budget_(tick_budget) {}

    Finding shrink() {
        for (std::uint64_t before = 0; before != best_.problem.tick && has_budget();) {
            before = best_.problem.tick;
            drop_moves();
            simplify_all();
            shorten_moves();
        }
        simplify_each();
        return std::move(best_);
    }

private:
    bool has_budget() const { return ticks_ < tick_budget_; }
    std::size_t size() const { return best_.plan.size(); }

    /// Takes `plan` as the best, cut at the problem, if that comes no later than before.
    bool attempt(Plan plan) {
        if (!has_budget()) {
            return false;
        }
        Trial trial(setup_);
        for (std::size_t index = 0; index < plan.size(); ++index) {
            const std::uint32_t ticks = plan[index].ticks + (index + 1 == plan.size() ? grace_ticks : 0);
            for (std::uint32_t tick = 1; tick <= ticks && trial.world().tick < best_.problem.tick; ++tick) {
                trial.step(plan[index], tick == 1, best_.problem.kind == "sync");
                ++ticks_;
                const auto found = std::ranges::find(trial.problems(), best_.problem.signature, &Problem::signature);
                if (found != trial.problems().end()) {
                    plan.resize(index + 1);
                    plan.back().ticks = tick;
                    best_ = {*found, std::move(plan)};
                    return true;
                }
            }
        }
        return false;
    }

    void drop_moves() {
        for (std::size_t count = size() / 2; count > 0; count /= 2) {
            for (std::size_t first = 0; first + count <= size() && count < size() && has_budget();) {
                Plan plan = best_.plan;
                const auto from = plan.begin() + static_cast<std::ptrdiff_t>(first);
                plan.erase(from, from + static_cast<std::ptrdiff_t>(count));
                first += attempt(std::move(plan)) ? 0 : count;
            }
        }
    }

    void shorten_moves() {
        for (std::size_t index = 0; index < size() && has_budget();) {
            Plan plan = best_.plan;
            plan[index].ticks /= 2;
            const std::uint64_t before = best_.problem.tick;
            if (plan[index].ticks == 0 || !attempt(std::move(plan)) || best_.problem.tick == before) {
                ++index;
            }
        }
    }

    /// Lets go of each button, axis and aim in turn, over a range of moves.
    void simplify(std::size_t first, std::size_t end) {
        const std::size_t buttons = setup_.game.logic.buttons.size();
        const std::size_t axes = sim::Controls().axes.size();
        for (std::size_t seat = 0; seat < setup_.players; ++seat) {
            for (std::size_t part = 0; part <= buttons + axes && has_budget(); ++part) {
                Plan plan = best_.plan;
                bool has_changed = false;
                for (std::size_t index = first; index < std::min(end, plan.size()); ++index) {
                    sim::Controls& controls = plan[index].controls[seat];
                    if (part < buttons) {
                        controls.buttons &= static_cast<std::uint16_t>(~(1U << part));
                    } else if (part < buttons + axes) {
                        controls.axes[part - buttons] = 0;
                    } else {
                        controls.aim_x = controls.aim_y = 0;
                    }
                    has_changed = has_changed || controls != best_.plan[index].controls[seat];
                }
                if (has_changed) {
                    attempt(std::move(plan));
                }
            }
        }
    }

    void simplify_all() { simplify(0, size()); }

    void simplify_each() {
        for (std::size_t index = 0; index < size(); ++index) {
            simplify(index, index + 1);
            if (index < size() && !best_.plan[index].commands.empty()) {
                Plan plan = best_.plan;
                plan[index].commands.clear();
                attempt(std::move(plan));
            }
        }
    }

    const SearchSetup& setup_;
    Finding best_;
    std::uint64_t tick_budget_;
    std::uint64_t ticks_ = 0;
};

} // namespace

Finding shrink(const SearchSetup& setup, Finding finding, std::uint64_t tick_budget) {
    return Shrinker(setup, std::move(finding), tick_budget).shrink();
}

} // namespace tactus::cli
