#include "content/game/wording/wording.h"

#include <algorithm>

namespace tactus::content::ui {

const Words* Language::find(std::string_view key) const {
    const auto found = std::ranges::lower_bound(entries, key, {}, &Entry::key);
    return found != entries.end() && found->key == key ? &found->words : nullptr;
}

} // namespace tactus::content::ui
