#include "client/present/camera/framing.h"

namespace tactus::client {
namespace {

using render::Rect;
using render::Vec2;
using Group = content::CameraDef::Group;
using Objects = std::vector<const sim::Object*>;

Objects objects_of_type(const WorldView& view, std::uint16_t level, std::uint16_t type) {
    Objects objects;
    for (const sim::Object& object : view.current->objects) {
        if (object.exists() && object.level == level && sim::derives_from(*view.game, object.type, type)) {
            objects.push_back(&object);
        }
    }
    return objects;
}

Objects avatars_in(const WorldView& view, std::uint16_t level, std::span<const std::uint16_t> seats) {
    Objects avatars;
    for (const std::uint16_t seat : seats) {
        if (const sim::Object* avatar = view.avatar_of(seat); avatar != nullptr && avatar->level == level) {
            avatars.push_back(avatar);
        }
    }
    return avatars;
}

Objects subjects_of(const WorldView& view, const content::CameraDef& rules, const Audience& audience,
                    std::uint16_t level) {
    if (rules.group == Group::none && rules.follow == sim::no_index) {
        return audience.seat ? avatars_in(view, level, {&*audience.seat, 1}) : Objects{};
    }
    if (rules.group == Group::local_players) {
        return avatars_in(view, level, audience.seats);
    }
    Objects subjects = rules.group == Group::avatars ? avatars_in(view, level, view.taken_seats())
                                                     : objects_of_type(view, level, rules.follow);
    if (rules.group == Group::none) {
        subjects.resize(std::min<std::size_t>(subjects.size(), 1));
    }
    return subjects;
}

/// The smallest, so that a nook can lie within a hall.
std::optional<FollowCamera::Region> region_at(const WorldView& view, std::uint16_t type, std::uint16_t level,
                                              const Wrap& wrap, Vec2 point) {
    std::optional<FollowCamera::Region> found;
    for (const sim::Object* object : objects_of_type(view, level, type)) {
        const Rect body = view.body_of(*object);
        const Rect box = make_rect(body.origin() + wrap.lap_toward(body.center(), point), body.size());
        if (box.contains(point) && (!found || box.width * box.height < found->box.width * found->box.height)) {
            found = {object->key, box};
        }
    }
    return found;
}

} // namespace

std::optional<std::uint16_t> level_of(const WorldView& view, std::uint16_t seat) {
    const std::vector<sim::Player>& players = view.current->players;
    if (seat >= players.size() || !players[seat].is_present) {
        return std::nullopt;
    }
    const sim::Object* avatar = view.avatar_of(seat);
    const std::uint16_t level = avatar != nullptr ? avatar->level : players[seat].level;
    return level < view.game->levels.size() ? std::optional(level) : std::nullopt;
}

bool can_share_picture(const WorldView& view, const content::CameraDef& rules, std::span<const std::uint16_t> seats,
                       Vec2 view_size) {
    std::optional<std::uint16_t> common;
    for (const std::uint16_t seat : seats) {
        const std::optional<std::uint16_t> level = level_of(view, seat);
        if (level && common && level != common) {
            return false;
        }
        common = level ? level : common;
    }
    const Vec2 size = to_float(sim::bounds_of(*view.current, *view.game, common.value_or(view.current->home)).size()) *
                      to_float(rules.max_zoom);
    return rules.follow != sim::no_index || rules.group != Group::none ||
           (size.x <= view_size.x && size.y <= view_size.y);
}

std::optional<FollowCamera::Target> find_target(const WorldView& view, const content::CameraDef& rules,
                                                const Audience& audience, std::uint16_t level, const Wrap& wrap,
                                                std::optional<Vec2> near) {
    const Objects subjects = subjects_of(view, rules, audience, level);
    if (subjects.empty()) {
        return std::nullopt;
    }
    const sim::Object* own = audience.seat ? view.avatar_of(*audience.seat) : nullptr;
    FollowCamera::Target target{.facing = subjects.size() == 1 ? subjects[0]->facing : 0};
    std::optional<Rect> all;
    for (const sim::Object* subject : subjects) {
        const Rect body = view.body_of(*subject);
        Vec2 center = body.center() + Vec2{0, view.z_of(*subject) * (1 - to_float(rules.follow_z))};
        center += wrap.lap_toward(center, near.value_or(center));
        near = near.value_or(center);
        const Rect box = make_rect(center - body.size() / 2, body.size());
        all = all ? hull(*all, box) : box;
        // Players at one screen have equal claims on it.
        if (subject == own && subjects.size() > 1 && audience.seats.size() == 1) {
            target.leader = center;
        }
    }
    const Rect box = all.value_or(Rect{});
    target.center = box.center();
    target.size = subjects.size() > 1 ? box.size() : Vec2{};
    if (rules.region != sim::no_index) {
        target.region = region_at(view, rules.region, level, wrap, target.leader.value_or(target.center));
    }
    return target;
}

} // namespace tactus::client
