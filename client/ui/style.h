#pragma once

#include "render/text/label.h"

// The look that every screen of the client shares.
namespace tactus::client::style {

inline constexpr render::Color ink = render::Color::rgb(0x181425);
inline constexpr render::Color panel = render::Color::rgb(0x181425, 240);
inline constexpr render::Color edge = render::Color::rgb(0x3A4466);
inline constexpr render::Color dim = render::Color::rgb(0x8B9BB4);
inline constexpr render::Color text = render::Color::rgb(0xC0CBDC);
inline constexpr render::Color accent = render::Color::rgb(0xFEAE34);
inline constexpr render::Color alarm = render::Color::rgb(0xF6757A);

/// Adds text with a dark shadow, which reads on any background.
std::shared_ptr<render::Label> add_label(render::Node& parent, const render::FontPtr& font, std::string_view words,
                                         render::Color color = render::white);

/// Puts the point `anchor` (a fraction of its size) of a node at `at`, on whole units so that pixel art stays crisp.
void pin(render::Node& node, render::Vec2 at, render::Vec2 anchor);

/// At most `characters` long, with dots where the middle was.
std::string shortened(std::string_view words, std::size_t characters);

} // namespace tactus::client::style
