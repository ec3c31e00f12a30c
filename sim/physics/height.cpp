#include "sim/physics/height.h"

namespace tactus::sim {
namespace {

void move_height(const Tick& tick, std::uint32_t slot) {
    State& world = tick.world;
    Object& object = world.objects[slot];
    const BodyDef& def = tick.type_of(object).body;
    const Fixed start = {extra(world, object, Field::z)};
    Fixed speed =
        Fixed{extra(world, object, Field::vz)} - def.height.gravity * Fixed{extra(world, object, Field::gravity_scale)};
    speed = clamp_either_way(speed, limits::speed);
    if (def.height.max_fall.raw > 0) {
        speed = std::max(speed, -def.height.max_fall);
    }
    const Fixed z = std::clamp(start + speed, Fixed{}, limits::reach);
    if (z.raw == 0 && speed.raw < 0) {
        if (start.raw > 0) {
            tick.post({slot, Event::land, Handler::any, {-speed.raw}});
        }
        const Fixed rebound = start.raw > 0 ? -speed * def.bounce : Fixed{};
        speed = rebound > def.height.gravity * 4 ? rebound : Fixed{}; // A smaller bounce would only be a jitter.
    }
    if (speed.raw > 0 || (z.raw > 0 && object.air_time == Object::long_ago)) {
        object.air_time = Object::long_ago;
    } else {
        object.air_time = z.raw == 0 ? std::uint8_t{0} : static_cast<std::uint8_t>(object.air_time + 1);
    }
    set_extra(world, object, Field::z, z.raw);
    set_extra(world, object, Field::vz, speed.raw);
}

} // namespace

Prism prism_of(const State& world, const Game& game, const Object& object, const Box& box, Fixed thickness) {
    HeightDef def = game.types[object.type].body.height;
    if (def.stance == Stance::none) {
        return {placed(object, box)};
    }
    def.thickness = thickness.raw > 0 ? thickness : def.thickness;
    const Fixed z = {extra(world, object, Field::z)};
    const bool is_upright = def.stance == Stance::upright;
    return {placed(object, footprint(def, box)), is_upright ? z - box.max.y : z,
            is_upright ? z - box.min.y : z + def.thickness};
}

Prism body_prism(const State& world, const Game& game, const Object& object) {
    const BodyDef& def = game.types[object.type].body;
    if (def.height.stance == Stance::none) {
        return {object.body_box()};
    }
    const Frame* frame = frame_of(game, object);
    const Box& drawn = def.box.empty() && frame != nullptr ? frame->body : def.box;
    Prism prism = prism_of(world, game, object, drawn.empty() ? Box{{{}, -def.height.thickness}, {}} : drawn);
    prism.ground = object.body_box();
    return prism;
}

bool heights_overlap(const TickView& view, const Object& a, const Object& b) {
    return !view.game.has_heights ||
           heights_overlap(body_prism(view.world, view.game, a), body_prism(view.world, view.game, b));
}

void move_heights(const Tick& tick) {
    for (std::uint32_t slot = 0; slot < tick.world.objects.size() && tick.game.has_heights; ++slot) {
        const Object& object = tick.world.objects[slot];
        if (is_awake(object) && tick.type_of(object).body.height.stance != Stance::none &&
            !is_frozen(tick.world, object) && extra(tick.world, object, Field::holder) == 0) {
            move_height(tick, slot);
        }
    }
}

} // namespace tactus::sim
