#include "client/ui/backdrop.h"

#include "client/ui/style.h"
#include "render/draw/renderer.h"
#include "render/tiles/image_layer.h"

#include <array>
#include <numbers>
#include <random>

namespace tactus::client {
namespace {

using render::Color;
using render::Vec2;

struct Ridge {
    int height = 0;
    float roughness = 0; ///< Pixels.
    float speed = 0;     ///< Pixels a second.
    int pines = 0;
    Color fill;
    Color rim;
};

constexpr std::array ridges{
    Ridge{104, 20, 2, 0, Color::rgb(0x68386C), Color::rgb(0x8A4679)},
    Ridge{70, 12, 5, 36, Color::rgb(0x3E2F5B), Color::rgb(0x523569)},
    Ridge{40, 7, 11, 16, Color::rgb(0x1F1C36), Color::rgb(0x2E2A4C)},
};
constexpr std::array<std::uint32_t, 6> sky{0x181425, 0x262B44, 0x47376A, 0x9B4A80, 0xF6757A, 0xFEAE34};

Color sky_at(float height) {
    const float place = std::clamp(height, 0.0F, 0.999F) * (sky.size() - 1);
    const auto below = static_cast<std::size_t>(place);
    return lerp(Color::rgb(sky[below]), Color::rgb(sky[below + 1]), place - std::floor(place));
}

/// Its ends meet, so that it can repeat.
render::Image paint(const Ridge& ridge) {
    constexpr int width = 512;
    render::Image image({width, ridge.height});
    const auto ground = [&](int x) {
        const float turn = 2 * std::numbers::pi_v<float> * static_cast<float>(x) / width + ridge.speed;
        const float wave = 0.55F * std::sin(2 * turn) + 0.3F * std::sin(5 * turn + 1) + 0.12F * std::sin(11 * turn);
        return static_cast<int>(ridge.roughness * (1 + wave)) + 18;
    };
    for (int x = 0; x < width; ++x) {
        for (int y = ground(x); y < ridge.height; ++y) {
            image.at(x, y) = y == ground(x) ? ridge.rim : ridge.fill;
        }
    }
    std::minstd_rand random(static_cast<unsigned>(ridge.height));
    for (int pine = 0; pine < ridge.pines; ++pine) {
        const auto x = static_cast<int>(random() % width);
        const int height = 6 + static_cast<int>(random() % 5) + static_cast<int>(ridge.speed * 0.7F);
        for (int row = 0; row <= height + 1; ++row) {
            const int reach = (row + 1) / 4 + (row % 3 == 2 ? 1 : 0);
            for (int across = -reach; across <= reach; ++across) {
                image.at((x + across + width) % width, ground(x) - height + row) = ridge.fill;
            }
        }
    }
    return image;
}

void draw_moon(render::Renderer& renderer, Vec2 center) {
    const auto disc = [&](Vec2 middle, int radius, Color color) {
        for (int row = -radius; row < radius; ++row) {
            const float y = static_cast<float>(row) + 0.5F;
            const float half = std::round(std::sqrt(static_cast<float>(radius * radius) - y * y));
            renderer.fill_rect({middle.x - half, middle.y + y - 0.5F, 2 * half, 1}, color);
        }
    };
    disc(center, 22, Color::rgb(0xEAD4AA, 14));
    disc(center, 17, Color::rgb(0xEAD4AA, 22));
    disc(center, 13, Color::rgb(0xF4E6C8));
    disc(center + Vec2{-4, -4}, 3, Color::rgb(0xE0C8A4));
    disc(center + Vec2{5, 3}, 2, Color::rgb(0xE0C8A4));
    disc(center + Vec2{-2, 7}, 2, Color::rgb(0xE0C8A4));
}

} // namespace

Backdrop::Backdrop() : land_(add<render::Node>()) {
    for (const Ridge& ridge : ridges) {
        const auto layer = land_->add<render::ImageLayer>(render::make_texture(paint(ridge)));
        layer->set_repeat(true, false);
        layer->set_drift({-ridge.speed, 0});
        layer->set_position({0, -static_cast<float>(ridge.height)});
    }
    fireflies_ = land_->add<render::Particles>(render::ParticleStyle{
        .rate = 5,
        .life = {2, 5},
        .speed = {2, 8},
        .angle = {-160, -20},
        .start_color = Color::rgb(0xFEE761),
        .end_color = Color::rgb(0xFEAE34, 0),
    });
}

void Backdrop::on_resize() {
    const Vec2 size = content_size();
    land_->set_position({0, std::ceil(size.y)});
    fireflies_->emitter = {size.x / 2, -20};
    fireflies_->style.spread = {size.x / 2, 16};
}

void Backdrop::draw(render::Renderer& renderer) {
    constexpr float band = 6;
    const Vec2 size = content_size();
    const float horizon = std::max(size.y - 45, band);
    for (int row = 0; static_cast<float>(row) * band < size.y; ++row) {
        const float y = static_cast<float>(row) * band;
        renderer.fill_rect({0, y, size.x, band}, sky_at(std::pow(y / horizon, 1.5F)));
    }
    std::minstd_rand random(7);
    const auto share = [&] { return static_cast<float>(random() % 1000) / 1000; };
    for (int star = 0; star < 90; ++star) {
        const Vec2 place{share(), share() * 0.7F};
        const float twinkle = 0.65F + 0.35F * std::sin(seconds_ * (0.5F + 2 * share()) + static_cast<float>(star));
        const std::uint8_t alpha = render::to_channel(255 * twinkle * (1 - place.y / 0.7F));
        renderer.fill_rect(render::make_rect(rounded(place * Vec2{size.x, horizon}), {1, 1}), {255, 255, 255, alpha});
    }
    draw_moon(renderer, rounded(size * Vec2{0.86F, 0.2F}));
}

} // namespace tactus::client
