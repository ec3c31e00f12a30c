#pragma once

#include "client/platform/platform.h"

// Shortcuts go by the letter that is marked on a key, unlike a game's controls, which go by its place.
namespace tactus::client {

/// With Ctrl down, a letter key becomes the one that its mark names. In an alphabet that is not Latin, it stays.
inline render::KeyEvent as_shortcut(const Platform& platform, render::KeyEvent event) {
    using render::Key;
    const char32_t mark = event.ctrl && event.key < Key::mouse_left ? platform.character_on(event.key) : 0;
    if (mark >= U'a' && mark <= U'z') {
        event.key = static_cast<Key>(static_cast<int>(Key::a) + static_cast<int>(mark - U'a'));
    } else if (mark > U' ' && mark <= U'\u024F' && event.key >= Key::a && event.key <= Key::z) {
        event.key = Key::unknown;
    }
    return event;
}

} // namespace tactus::client
