#include "cli/project_files.h"

#include <array>

namespace tactus::cli {
namespace {

constexpr std::string_view editor_config = R"(root = true

[*.tac]
indent_style = space
indent_size = 4
)";

constexpr std::string_view vscode_settings = R"({
  "[tactus]": {"editor.formatOnSave": true, "editor.insertSpaces": true, "editor.tabSize": 4},
  "search.exclude": {"out": true}
}
)";

constexpr std::string_view vscode_launch = R"({
  "version": "0.2.0",
  "configurations": [
    {"name": "Play with a bot", "type": "tactus", "request": "launch", "program": "${workspaceFolder}", "bots": 1},
    {"name": "Attach to the window", "type": "tactus", "request": "attach", "game": "${workspaceFolder}"},
    {"name": "The open scenario or replay", "type": "tactus", "request": "launch", "program": "${file}",
     "game": "${workspaceFolder}"}
  ]
}
)";

constexpr std::string_view vscode_tasks = R"({
  "version": "2.0.0",
  "tasks": [
    {"label": "Play, and reload on each save", "type": "process", "command": "tactus-client", "args": [".", "--watch"],
     "group": {"kind": "build", "isDefault": true}, "problemMatcher": []},
    {"label": "Check", "type": "process", "command": "${config:tactus.path}", "args": ["check", ".", "--format", "gcc"],
     "group": "build", "problemMatcher": "$tactus"}
  ]
}
)";

constexpr std::string_view github_workflow = R"yaml(# Checks, tests and exports the game on GitHub Actions.
#
# It takes Tactus from a release of this repository, so the version is the one that you chose. Upload it once:
#
#     gh release create tactus path/to/tactus-linux.tar.gz --prerelease --notes "The engine that CI uses"
#
# To change the version: gh release upload tactus path/to/tactus-linux.tar.gz --clobber
name: Game

on:
  push:
    branches: ["**"]
  pull_request:

permissions:
  contents: read

jobs:
  game:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v6

      - name: Install Tactus
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          if ! gh release download tactus --pattern tactus-linux.tar.gz --dir "$RUNNER_TEMP"; then
            echo "::error::Upload tactus-linux.tar.gz first, as the top of .github/workflows/game.yml says."
            exit 1
          fi
          tar -xzf "$RUNNER_TEMP/tactus-linux.tar.gz" -C "$RUNNER_TEMP"
          echo "$RUNNER_TEMP/tactus-linux/bin" >> "$GITHUB_PATH"

      - name: Check
        run: |
          tactus check . --format github
          tactus fmt . --check

      - name: Test
        run: tactus test .

      - name: Keep the replays of failed tests
        if: failure()
        uses: actions/upload-artifact@v6
        with:
          name: failures
          path: out
          if-no-files-found: ignore

      # An export bundles the glyphs that the game's languages need, from free fonts.
      - name: Install fonts
        run: sudo apt-get update && sudo apt-get install -y --no-install-recommends fonts-noto-core fonts-wqy-microhei

      - name: Export for each player that this Tactus has
        run: |
          for player in "$RUNNER_TEMP"/tactus-linux/share/tactus/players/*/; do
            target=$(basename "$player")
            tactus export . --target "$target" -o "out/$target.zip"
          done

      - name: Keep the exports
        uses: actions/upload-artifact@v6
        with:
          name: exports
          path: out/*.zip
          if-no-files-found: error
)yaml";

constexpr std::array<ProjectFile, 6> all_project_files{{
    {".editorconfig", editor_config},
    {".github/workflows/game.yml", github_workflow},
    {".gitignore", "/out/\n"},
    {".vscode/launch.json", vscode_launch},
    {".vscode/settings.json", vscode_settings},
    {".vscode/tasks.json", vscode_tasks},
}};

} // namespace

std::span<const ProjectFile> project_files() {
    return all_project_files;
}

} // namespace tactus::cli
