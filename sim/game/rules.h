#pragma once

#include "sim/game.h"

/// Every way in which `rules = 1` differs from the newest rules. Stored packs and replays play for ever as they were
/// made, and that is the only reason to ask. No other file reads Game::rules to decide what happens.
namespace tactus::sim::rules_1 {

constexpr bool applies(const Game& game) {
    return game.rules == 1;
}

// Time, order and arithmetic.

/// A state or an action begun by an input advanced in that same tick, and an attack begun after the hits lost a tick.
constexpr bool clocks_ignore_the_phase(const Game& game) {
    return applies(game);
}

/// A button that came up during a stun was never `released`.
constexpr bool loses_releases_in_stun(const Game& game) {
    return applies(game);
}

/// States whose code names no other object ran before the rest.
constexpr bool runs_self_contained_states_first(const Game& game) {
    return applies(game);
}

/// Overflow wrapped and dividing by zero gave 0, with no fault.
constexpr bool arithmetic_never_faults(const Game& game) {
    return applies(game);
}

/// An object that its map turns, or flips upside down, spawns upright, on the bottom of the box round it.
constexpr bool spawns_objects_upright(const Game& game) {
    return applies(game);
}

/// A match with bots had the hash of one with people who played alike.
constexpr bool hashes_bots_as_people(const Game& game) {
    return applies(game);
}

// Bodies and what supports them.

/// No body had a slope and no tile a height. Solids blocked at every z, and the ground was always at 0.
constexpr bool has_only_flat_ground(const Game& game) {
    return applies(game);
}

/// The ground was toward the bottom of the level, whichever way gravity pulled.
constexpr bool ground_is_always_below(const Game& game) {
    return applies(game);
}

/// Each rider was carried in turn, and blocked by those still to come. Only a solid kinematic body lifted a stack, and
/// only one of up to 16.
constexpr bool carries_one_at_a_time(const Game& game) {
    return applies(game);
}

/// Each body made its whole move before the next, so the lowest id took a gap. Ties between bodies went by id too.
constexpr bool moves_bodies_in_id_order(const Game& game) {
    return applies(game);
}

/// A rider and what it stood on each crossed an edge alone, and it forgot that ground.
constexpr bool crosses_edges_alone(const Game& game) {
    return applies(game);
}

/// What was held slid after a holder that teleported within a level, and was stopped by one-way floors.
constexpr bool leaves_held_behind(const Game& game) {
    return applies(game);
}

/// Dropping through a floor ignored all one-way floors for four ticks, and climbing down a ladder for one.
constexpr bool drops_by_a_timer(const Game& game) {
    return applies(game);
}

/// Each pixel column of a one-way slope was a floor of its own, and a step only to a body on the ground.
constexpr bool one_way_slopes_hold_by_column(const Game& game) {
    return applies(game);
}

/// A body was not moved out of a solid body, and out of tiles only in six directions, by whole pixels.
constexpr bool frees_only_from_tiles(const Game& game) {
    return applies(game);
}

/// A body in the air stepped up on to the ledge that it had just gone off.
constexpr bool steps_back_onto_ledges(const Game& game) {
    return applies(game);
}

/// A bounce reversed the tick's speed, wherever in the tick it came, and slopes lifted a bouncing body for nothing.
constexpr bool bounces_lose_height(const Game& game) {
    return applies(game);
}

// Paths, edges and tiles.

/// A tick's hits all apply, then its landings, walls and tiles, then its touches, each in id order, whatever ended the
/// mover on the way. Only an object's own move is swept, as a straight line, and only if it is longer than the object.
constexpr bool ignores_path_order(const Game& game) {
    return applies(game);
}

/// Nothing meets, feels or finds what is across a wrap or in a neighbouring level. Tiles still repeat where one wraps.
constexpr bool stops_at_edges(const Game& game) {
    return applies(game);
}

/// A ray passes between two solid cells that touch at a corner.
constexpr bool rays_pass_corners(const Game& game) {
    return applies(game);
}

/// Where a map puts several kinds in a cell, only the one with the highest precedence is loaded.
constexpr bool keeps_one_kind_in_a_cell(const Game& game) {
    return applies(game);
}

/// Only `shot_hit` and attacks with `compensated` looked back, by up to 250 ms, and they met every target in the past.
constexpr bool compensates_only_on_request(const Game& game) {
    return applies(game);
}

/// The record of a strike with `repeat` runs out even during hit pause, so no attack can have `during_pause`.
constexpr bool forgets_strikes_in_pause(const Game& game) {
    return applies(game);
}

} // namespace tactus::sim::rules_1
