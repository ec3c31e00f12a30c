#pragma once

#include "client/ui/page.h"

namespace tactus::client {

struct Prompt {
    std::string title;
    std::string text; ///< To start with.
    std::string placeholder;
    std::size_t max_characters = 64;
    bool is_secret = false;
    /// Called after the page has closed, unless it was cancelled.
    std::function<void(const std::string&)> on_submit;
};

/// Opens a page that asks for a line of text. It can be typed, or picked from keys on the screen with a gamepad, the
/// mouse or a finger.
void open_prompt(PageStack& pages, const Prompt& prompt);

/// Adds a button that shows `text`, and edits it in a prompt titled like the button. `text` must outlive the page.
void add_text_setting(PageStack& pages, Page& page, std::string& text, const Prompt& prompt);

} // namespace tactus::client
