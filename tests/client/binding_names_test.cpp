#include "content/load/manifest/controls.h"
#include "render/input/keys.h"

#include <gtest/gtest.h>

namespace tactus {
namespace {

TEST(BindingNames, GameTomlAcceptsEveryKeyAndGamepadInput) {
    std::string text = "[buttons.all]\nkeys = [";
    const auto add = [&](std::string_view name, const char* suffix = "") {
        text += name.empty() ? "" : "'" + std::string(name) + suffix + "',";
    };
    for (int key = 0; key < 512; ++key) {
        add(name_of(static_cast<render::Key>(key)));
    }
    text += "]\npad = [";
    for (int button = 0; button < render::pad_button_count; ++button) {
        add(name_of(static_cast<render::PadButton>(button)));
    }
    for (int index = 0; index < render::pad_axis_count; ++index) {
        const std::string_view axis = name_of(static_cast<render::PadAxis>(index));
        for (const char* suffix : axis.ends_with("trigger") ? std::vector{""} : std::vector{"-", "+"}) {
            add(axis, suffix);
        }
    }

    content::Diagnostics diagnostics;
    sim::Game game;
    content::Presentation presentation;
    read_controls(content::TomlFile::parse({"game.toml", text + "]"}, diagnostics).value().root(), game, presentation);
    EXPECT_EQ(diagnostics.text(), "");
    EXPECT_GT(presentation.controls.at(0).buttons.at(0).keys.size(), 100U);
}

} // namespace
} // namespace tactus
