#pragma once

#include "sim/game.h"

#include <span>

// The steps of prepare(), in order. Each relies on those before it.

namespace tactus::sim {

/// Keeps the first thing that is found wrong.
class Verdict {
public:
    /// Names what the next checks concern: "type 'Hero'".
    void about(std::string_view sort, std::string_view name) {
        sort_ = sort;
        name_ = name;
    }

    /// Returns `holds`.
    bool require(bool holds, std::string_view otherwise) {
        if (!holds && problem_.empty()) {
            problem_ = std::string(sort_) + " '" + std::string(name_) + "' " + std::string(otherwise);
        }
        return holds;
    }

    bool is_clean() const { return problem_.empty(); }
    const std::string& problem() const { return problem_; }

private:
    std::string_view sort_;
    std::string_view name_;
    std::string problem_;
};

bool is_valid(const Game& game, ValueType type);

void verify_composites(const Game& game, Verdict& verdict);
void verify_settings(const Game& game, Verdict& verdict);
void verify_interface(const Game& game, Verdict& verdict);
void verify_animations(const Game& game, Verdict& verdict);
void verify_types(const Game& game, Verdict& verdict);
void verify_levels(const Game& game, Verdict& verdict);
void verify_program(const Game& game, Verdict& verdict);

void derive(Game& game);

/// The part of derive() that must be done again when only the levels change.
void derive_levels(Game& game);

} // namespace tactus::sim
