#include "bench/crowd/box2d_crowd.h"

#include <box2d/box2d.h>

namespace tactus::bench {
namespace {

// A metre is a cell, which suits Box2D's tolerances. The rest are scripts/crowd.tac's numbers.
constexpr float pixel = 1.0F / 16;
constexpr float tick_rate = 60;
constexpr float speed_unit = pixel * tick_rate;
constexpr float half_width = 6 * pixel;
constexpr float half_height = 7 * pixel;

float metres(sim::Fixed pixels) {
    return static_cast<float>(pixels.raw) / sim::Fixed::one_raw * pixel;
}

struct Walker {
    b2Body* body = nullptr;
    float facing = 1;
    sim::Cell until_jump = 0;
    bool is_grounded = false;
    bool is_at_wall = false;
};

} // namespace

/// The fastest settings that still do the job: one fixture a body, floors merged into long boxes, one iteration of each
/// solver, and no rotation, friction or continuous collision.
class Box2dCrowd::Scene : b2ContactListener {
public:
    Scene(const sim::World& world, const sim::Game& game)
        : world_({0, 0.25F * speed_unit * tick_rate}),
          size_(metres(game.levels[world.levels[0]].bounds.max.x), metres(game.levels[world.levels[0]].bounds.max.y)) {
        world_.SetAllowSleeping(false);
        world_.SetContinuousPhysics(false);
        world_.SetAutoClearForces(false);
        world_.SetContactListener(this);
        add_level(world, game);
        for (const sim::Object& object : world.objects) {
            if (object.exists() && object.type != game.match_type) {
                add_walker(object, cells_of(world, game, object)[0]);
            }
        }
    }

    int step() {
        for (Walker& walker : walkers_) {
            think(walker);
        }
        pairs_ = 0;
        world_.Step(1 / tick_rate, 1, 1);
        return pairs_;
    }

private:
    static void add_box(b2Body& body, b2Vec2 half_size, b2Vec2 center) {
        b2PolygonShape shape;
        shape.SetAsBox(half_size.x, half_size.y, center, 0);
        b2FixtureDef fixture;
        fixture.shape = &shape;
        fixture.density = 1;
        fixture.friction = 0;
        body.CreateFixture(&fixture);
    }

    void add_level(const sim::World& world, const sim::Game& game) {
        const b2BodyDef definition;
        b2Body& ground = *world_.CreateBody(&definition);
        for (int y = 0; y < static_cast<int>(size_.y); ++y) {
            for (int x = 0, run = 0; x <= static_cast<int>(size_.x); ++x) {
                if (tile_at(world, game, world.levels[0], x, y) != 0) {
                    ++run;
                } else if (run > 0) {
                    const float half_run = static_cast<float>(run) / 2;
                    add_box(ground, {half_run, 0.5F}, {static_cast<float>(x) - half_run, static_cast<float>(y) + 0.5F});
                    run = 0;
                }
            }
        }
    }

    void add_walker(const sim::Object& object, sim::Cell until_jump) {
        b2BodyDef definition;
        definition.type = b2_dynamicBody;
        definition.fixedRotation = true;
        definition.position = {metres(object.position.x), metres(object.position.y) - half_height};
        definition.userData.pointer = walkers_.size() + 1;
        walkers_.push_back({world_.CreateBody(&definition), static_cast<float>(object.facing), until_jump});
        add_box(*walkers_.back().body, {half_width, half_height}, {0, 0});
    }

    void think(Walker& walker) const {
        walker.facing *= walker.is_at_wall ? -1.0F : 1.0F;
        float fall = std::min(walker.body->GetLinearVelocity().y, 6 * speed_unit);
        if (--walker.until_jump < 0) {
            walker.until_jump = 119;
            fall = walker.is_grounded ? -4.5F * speed_unit : fall;
            if (const b2Vec2 at = walker.body->GetPosition(); at.y > size_.y) {
                walker.body->SetTransform({std::clamp(at.x, 2.0F, size_.x - 2), 1 - half_height}, 0);
            }
        }
        walker.body->SetLinearVelocity({walker.facing * speed_unit, fall});
        walker.is_grounded = false;
        walker.is_at_wall = false;
    }

    void PreSolve(b2Contact* contact, const b2Manifold* /*old*/) override {
        const std::uintptr_t a = contact->GetFixtureA()->GetBody()->GetUserData().pointer;
        const std::uintptr_t b = contact->GetFixtureB()->GetBody()->GetUserData().pointer;
        if (a != 0 && b != 0) {
            ++pairs_;
            contact->SetEnabled(false);
            return;
        }
        // Nothing rotates, so the manifold's own normal will do. It points away from the shape whose face it is.
        const b2Manifold& manifold = *contact->GetManifold();
        const bool is_walkers_face = (manifold.type == b2Manifold::e_faceA) == (a != 0);
        const b2Vec2 toward_tile = is_walkers_face ? manifold.localNormal : -manifold.localNormal;
        Walker& walker = walkers_[a + b - 1];
        walker.is_grounded |= toward_tile.y > 0.5F;
        walker.is_at_wall |= toward_tile.x * walker.facing > 0.5F;
    }

    b2World world_;
    b2Vec2 size_;
    std::vector<Walker> walkers_;
    int pairs_ = 0;
};

Box2dCrowd::Box2dCrowd(const sim::World& world, const sim::Game& game) : scene_(std::make_unique<Scene>(world, game)) {}

Box2dCrowd::~Box2dCrowd() = default;

int Box2dCrowd::step() {
    return scene_->step();
}

} // namespace tactus::bench
