#include "content/pack/logic.h"

#include "content/pack/common_codec.h"

#include "pack_logic_generated.h"

namespace tactus::content {
namespace codec {

auto members(As<fb::NamedBox>, auto& it) {
    return std::tie(it.name, it.box);
}

auto members(As<fb::NamedPoint>, auto& it) {
    return std::tie(it.name, it.point);
}

auto members(As<fb::Frame>, auto& it) {
    return std::tie(it.ticks, it.body, it.hurt_boxes, it.attack_boxes, it.points, it.events);
}

auto members(As<fb::Action>, auto& it) {
    return std::tie(it.name, it.loops, it.frames);
}

auto members(As<fb::Animation>, auto& it) {
    return std::tie(it.name, it.actions);
}

auto members(As<fb::TileProperty>, auto& it) {
    return std::tie(it.name, it.value);
}

auto members(As<fb::TileKind>, auto& it) {
    return std::tie(it.name, it.blocking, it.layers, it.ladder, it.back_wall, it.water, it.hazard, it.friction,
                    it.conveyor, it.bounce, it.properties, it.height);
}

auto members(As<fb::TileColumn>, auto& it) {
    return std::tie(it.top, it.bottom);
}

auto members(As<fb::Tile>, auto& it) {
    return std::tie(it.kind, it.columns, it.next);
}

auto members(As<fb::TileChunk>, auto& it) {
    return std::tie(it.x, it.y, it.tiles);
}

auto members(As<fb::Setting>, auto& it) {
    return std::tie(it.cell, it.value, it.is_reference);
}

auto members(As<fb::Placement>, auto& it) {
    return std::tie(it.type, it.key, it.position, it.size, it.faces_left, it.settings, it.rotation, it.places);
}

auto members(As<fb::Path>, auto& it) {
    return std::tie(it.points, it.closed);
}

auto members(As<fb::Level>, auto& it) {
    return std::tie(it.name, it.tile_width, it.tile_height, it.bounds, it.chunks, it.placements, it.origin,
                    it.neighbours, it.wraps_x, it.wraps_y, it.when_empty, it.settings, it.grid);
}

auto members(As<fb::Instruction>, auto& it) {
    return std::tie(it.op, it.a, it.b, it.c, it.k);
}

auto members(As<fb::SourceLine>, auto& it) {
    return std::tie(it.file, it.line);
}

auto members(As<fb::InlinedCall>, auto& it) {
    return std::tie(it.name, it.first, it.end, it.call);
}

auto members(As<fb::Function>, auto& it) {
    return std::tie(it.name, it.type, it.parameters, it.registers, it.code, it.lines, it.inlined);
}

auto members(As<fb::Format>, auto& it) {
    return std::tie(it.pieces, it.values);
}

auto members(As<fb::Program>, auto& it) {
    return std::tie(it.functions, it.constants, it.formats, it.files);
}

auto members(As<fb::Variable>, auto& it) {
    return std::tie(it.name, it.type, it.cell, it.length, it.is_private, it.is_saved, it.index_enum,
                    it.composite_cells);
}

auto members(As<fb::Member>, auto& it) {
    return std::tie(it.name, it.type, it.cell);
}

auto members(As<fb::Composite>, auto& it) {
    return std::tie(it.kind, it.cells, it.name, it.fields, it.initial, it.element, it.length, it.index_enum);
}

auto members(As<fb::HeightDef>, auto& it) {
    return std::tie(it.stance, it.thickness, it.gravity, it.max_fall);
}

auto members(As<fb::BodyDef>, auto& it) {
    return std::tie(it.motion, it.box, it.gravity, it.max_fall, it.friction, it.bounce, it.max_slope, it.step_up,
                    it.corner_correction, it.top_down, it.blocking, it.pushable, it.separation, it.layers, it.mask,
                    it.roams, it.height, it.slope);
}

auto members(As<fb::AttackDef>, auto& it) {
    return std::tie(it.box, it.damage, it.guard_damage, it.knockback, it.pause, it.stun, it.invulnerable, it.repeat,
                    it.unblockable, it.compensated, it.thickness, it.during_pause);
}

auto members(As<fb::Handler>, auto& it) {
    return std::tie(it.event, it.filter, it.function);
}

auto members(As<fb::StateDef>, auto& it) {
    return std::tie(it.name, it.parent, it.action, it.enter, it.tick, it.exit, it.handlers, it.attacks, it.pauses,
                    it.unpaused_types);
}

auto members(As<fb::ObjectType>, auto& it) {
    return std::tie(it.name, it.role, it.parent, it.animation, it.first_state, it.body, it.variables, it.initial_cells,
                    it.states, it.handlers, it.attacks, it.difficulty);
}

auto members(As<fb::EnumDef>, auto& it) {
    return std::tie(it.name, it.members);
}

auto members(As<fb::Argument>, auto& it) {
    return std::tie(it.name, it.type, it.low, it.high);
}

auto members(As<fb::Command>, auto& it) {
    return std::tie(it.message, it.arguments);
}

auto members(As<fb::Option>, auto& it) {
    return std::tie(it.value, it.cell);
}

auto members(As<fb::TextSlot>, auto& it) {
    return std::tie(it.name, it.type);
}

auto members(As<fb::TextDef>, auto& it) {
    return std::tie(it.key, it.arguments);
}

auto members(As<fb::Logic>, auto& it) {
    return std::tie(it.name, it.rules, it.tick_rate, it.max_players, it.object_budget, it.tick_budget, it.buttons,
                    it.layers, it.names, it.messages, it.enums, it.tile_kinds, it.tiles, it.levels, it.paths,
                    it.animations, it.types, it.match_type, it.bot_type, it.world_variables, it.world_cells,
                    it.player_variables, it.player_cells, it.program, it.commands, it.options, it.texts, it.max_objects,
                    it.level_variables, it.level_cells, it.composites, it.generation_budget);
}

} // namespace codec

std::vector<std::uint8_t> encode_logic(const sim::Game& game) {
    return codec::encode<fb::Logic>(game);
}

std::vector<std::uint8_t> encode_program(const sim::Program& program, const std::vector<sim::Composite>& composites) {
    sim::Game holder;
    holder.program = program;
    holder.composites = composites;
    return encode_logic(holder);
}

bool decode_program(std::span<const std::uint8_t> bytes, sim::Program& program,
                    std::vector<sim::Composite>& composites) {
    sim::Game holder;
    const Result<void> result = codec::decode<fb::Logic>(bytes, holder);
    program = std::move(holder.program);
    composites = std::move(holder.composites);
    return static_cast<bool>(result);
}

Result<sim::Game> decode_logic(std::span<const std::uint8_t> bytes) {
    sim::Game game;
    Result<void> result = codec::decode<fb::Logic>(bytes, game);
    if (result) {
        result = sim::prepare(game);
    }
    if (!result) {
        return Error{"the pack's logic is invalid: " + result.error().message};
    }
    return game;
}

} // namespace tactus::content
