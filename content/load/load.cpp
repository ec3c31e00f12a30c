#include "content/game/load.h"

#include "content/import/map/read_map.h"
#include "content/import/map/tiled/project.h"
#include "content/load/asset_cache.h"
#include "content/load/draft.h"
#include "content/load/level/map_file.h"
#include "content/load/manifest/carried.h"
#include "content/load/manifest/check_saves.h"
#include "content/load/manifest/controls.h"
#include "content/load/manifest/packages.h"
#include "content/load/manifest/palettes.h"
#include "content/load/manifest/read_identity.h"
#include "content/load/manifest/read_presentation.h"
#include "content/load/manifest/settings.h"
#include "content/load/media/sound_library.h"
#include "content/load/screens/read_interface.h"
#include "content/load/toml_values.h"
#include "content/load/unused_files.h"
#include "content/load/unused_names.h"
#include "content/load/world/map_list.h"
#include "content/load/world/world_settings.h"
#include "content/pack/check_media.h"
#include "content/pack/pack.h"
#include "content/script/compile.h"
#include "content/script/debug/kept_scripts.h"
#include "content/script/syntax/lexer.h"
#include "content/text/folder_index.h"
#include "content/text/paths.h"
#include "content/text/suggest.h"
#include "content/text/toml.h"

#include <fmt/format.h>

#include <algorithm>

namespace tactus::content {
namespace {

namespace fs = std::filesystem;

/// A game on its way from a folder or a pack. Each step goes on after errors, so that one run reports them all.
class Loader {
public:
    Loader(const fs::path& path, const LoadOptions& options, Diagnostics& diagnostics, Draft* draft = nullptr)
        : path_(path), level_(options.level), extra_scripts_(options.extra_scripts), transitions_(options.transitions),
          kept_scripts_(options.kept_scripts), warns_of_unused_code_(options.warns_of_unused_code),
          diagnostics_(diagnostics), earlier_errors_(diagnostics.error_count()),
          folder_(path, diagnostics, draft != nullptr ? &draft->files : nullptr), draft_(draft),
          cache_(draft != nullptr ? draft->cache : nullptr) {}

    std::optional<LoadedGame> load_folder() {
        const std::optional<TomlFile> manifest = read_manifest();
        if (!manifest) {
            return std::nullopt;
        }
        const TomlValue root = manifest->root();
        sim::Game& logic = game_.logic;
        logic.names = {""};
        read_settings(root, game_);
        game_.identity = read_identity(root, folder_);
        read_controls(root, logic, art_.presentation);
        read_tile_kinds(root, logic);
        for (const Package& package : read_packages(root, path_)) {
            folder_.add_package(package.name, package.folder);
        }
        const SoundLibrary library(folder_, root["sounds"], diagnostics_);
        const std::string music = library.read_music(root["music"]).value_or("");
        std::vector<MapFile> maps = read_maps(root["levels"], library, music);
        const bool has_all_maps = !has_failed();
        const WorldSettings world(root["world"], library, game_, sounds_.music);

        ArtBuilder art(art_, diagnostics_, cache_);
        art_.presentation.palettes = read_palettes(root);
        ui::Tables tables(folder_, root["text"], logic, diagnostics_);
        ui::Interface interface;
        const bool scripts_compiled = compile(
            library.names(), read_effect_names(root), art, tables, [&](script::Symbols& symbols, bool compiled) {
                interface = ui::read_interface(
                    root, {logic, symbols, compiled, folder_, art, tables, library.names(), diagnostics_});
            });
        read_presentation(root, logic, scripts_compiled, folder_, art);
        if (scripts_compiled) {
            check_bot_settings(root, game_);
        }
        if (scripts_compiled && !art.is_quick()) {
            check_palette_colors(root, art_);
        }
        MapRules rules = read_map_rules(root, logic, scripts_compiled);
        rules.use_text = [&](const sim::TextDef& text, const Location& where) { tables.use(text, where); };
        manifest->report_unknown_keys();

        build_levels(std::move(maps), logic, rules, art, &folder_, diagnostics_);
        choose_level(rules, art);
        world.apply(logic);
        if (has_all_maps && !art.is_quick()) {
            report_idle_rules(rules);
        }
        if (logic.levels.empty() && !has_failed()) {
            diagnostics_.error(
                root["levels"].where(),
                "the game has no level; put a .tmx, .tmj or .ldtk map in levels/, or list one in 'levels'");
        }
        if (!has_failed()) {
            check_saves(root, game_, saved_declarations_, diagnostics_);
            resolve_carried_settings(root["save"], game_);
        }
        sounds_.music.resize(logic.levels.size(), music);
        if (!art.is_quick()) {
            sounds_.sounds = library.load(logic, interface.sounds, sounds_.music);
        }
        interface.languages = tables.finish(scripts_compiled);
        art_.interface = std::make_shared<const ui::Interface>(std::move(interface));
        if (!has_failed() && !art.is_quick()) {
            warn_of_unused_files(folder_, diagnostics_);
        }
        if (!has_failed()) {
            warn_of_unused_names(unused_names_, logic, path_, diagnostics_);
        }
        return art.is_quick() ? std::nullopt : finish(true);
    }

    std::optional<LoadedGame> load_pack() {
        const Result<std::string> bytes = os::read_file_contents(path_, max_pack_bytes);
        Result<LoadedGame> pack =
            bytes ? decode_pack({reinterpret_cast<const std::uint8_t*>(bytes->data()), bytes->size()}) : bytes.error();
        if (!pack) {
            const bool is_manifest = path_.filename() == "game.toml";
            diagnostics_.error({path_.string()},
                               pack.error().message + (is_manifest ? "; give the game's folder" : ""));
            return std::nullopt;
        }
        if (!extra_scripts_.empty()) {
            diagnostics_.error({path_.string()}, "conditions are compiled with a game's scripts; give its folder");
            return std::nullopt;
        }
        game_ = std::move(pack).value();
        if (level_.empty() || choose_named_level()) {
            return std::move(game_);
        }

        // A pack does not carry game.toml, so a map is read by the conventions alone.
        const bool has_media = game_.art != nullptr;
        for (const sim::Level& level : game_.logic.levels) {
            level_names_.insert(level.name);
        }
        if (has_media) {
            art_ = *game_.art;
            sounds_ = *game_.sounds;
        }
        MapRules rules;
        ArtBuilder art(art_, diagnostics_);
        choose_level(rules, art);
        sounds_.music.resize(game_.logic.levels.size());
        return finish(has_media);
    }

private:
    bool has_failed() const { return diagnostics_.error_count() > earlier_errors_; }

    std::optional<TomlFile> read_manifest() const {
        Diagnostics problems;
        const std::optional<fs::path> file = resolve_path(path_, "game.toml", {path_.string()}, problems, path_);
        if (!file) {
            diagnostics_.error({path_.string()}, "this folder is not a game, as it has no game.toml");
            return std::nullopt;
        }
        diagnostics_.append(problems);
        return folder_.read_toml(*file, diagnostics_);
    }

    std::vector<MapFile> read_maps(const TomlValue& list, const SoundLibrary& library, const std::string& music) {
        std::vector<MapFile> maps;
        map::tiled::Projects projects(folder_.root());
        for (const ListedMap& listed : list_maps(list, folder_, library, diagnostics_)) {
            const fs::path& file = listed.file;
            std::optional<map::Map> map = cache_ != nullptr
                                              ? cache_->get_map(file, diagnostics_, folder_.root(), projects)
                                              : read_map(file, diagnostics_, folder_.root(), &projects);
            if (map && std::ranges::all_of(
                           map->files, [&](const fs::path& part) { return folder_.admit(part, {file.string()}); })) {
                note_classes(*map);
                place_in_world(*map, listed, diagnostics_);
                own_maps_.emplace_back(file, game_.logic.levels.size());
                maps.push_back(reserve_levels(std::move(*map), game_.logic, level_names_, listed.name, false,
                                              listed.where, diagnostics_));
            } else { // So that a script which names the level is not blamed too.
                game_.logic.levels.push_back({.name = listed.name.empty() ? file.stem().string() : listed.name});
                level_names_.insert(game_.logic.levels.back().name);
            }
            sounds_.music.resize(game_.logic.levels.size(), listed.music.value_or(music));
        }
        return maps;
    }

    bool compile(std::vector<std::string> sounds, std::vector<std::string> effects, ArtBuilder& art, ui::Tables& tables,
                 const decltype(ScriptSources::compile_screens)& read_screens) {
        ScriptSources sources{.sounds = std::move(sounds), .effects = std::move(effects)};
        for (const PaletteDef& palette : art_.presentation.palettes) {
            sources.palettes.push_back(palette.name);
        }
        const std::size_t errors = diagnostics_.error_count();
        for (const fs::path& file : folder_.list("scripts", {".tac"})) {
            if (std::optional<SourceText> text = folder_.read(file, diagnostics_)) {
                sources.files.push_back({folder_.name_of(file), std::move(*text)});
            }
        }
        sources.files.insert(sources.files.end(), extra_scripts_.begin(), extra_scripts_.end());
        sources.transitions = transitions_;
        sources.saved_declarations = &saved_declarations_;
        sources.unused_names = warns_of_unused_code_ ? &unused_names_ : nullptr;
        sources.index = draft_ != nullptr ? draft_->index : nullptr;
        offer_packages(sources);
        sources.read_import = [&](const std::string& name, const Location& where) {
            const std::optional<fs::path> file = folder_.find(name, where);
            return file ? folder_.read(*file, diagnostics_) : std::nullopt;
        };
        sources.load_sheet = [&](const std::string& name, const Location& where) {
            return art.add_animation(folder_, name, where, game_.logic);
        };
        sources.use_text = [&](const sim::TextDef& text, const Location& where, std::string_view line) {
            tables.use(text, where, line);
        };
        if (kept_scripts_ != nullptr) {
            kept_scripts_->keep(sources, game_.logic);
        }
        // With a script unread, each use of its names would be one more error.
        Diagnostics unreported;
        Diagnostics& sink = diagnostics_.error_count() == errors ? diagnostics_ : unreported;
        bool has_compiled = false;
        sources.compile_screens = [&](script::Symbols& symbols, bool compiled) {
            has_compiled = compiled && diagnostics_.error_count() == errors;
            read_screens(symbols, has_compiled);
        };
        compile_scripts(sources, game_.logic, sink);
        return has_compiled;
    }

    /// A map can place a package's type, or name one in a property.
    void note_classes(const map::Map& map) {
        for (const map::Level& level : folder_.packages().empty() ? std::span<const map::Level>() : map.levels) {
            for (const map::Layer& layer : level.layers) {
                for (const map::Object& object : layer.objects) {
                    words_of_maps_.insert(object.class_name);
                    for (const map::Property& property : object.properties) {
                        words_of_maps_.insert(property.text);
                    }
                }
            }
        }
    }

    void offer_packages(ScriptSources& sources) const {
        if (folder_.packages().empty()) {
            return;
        }
        for (const GameFolder& package : folder_.packages()) {
            sources.packages.push_back(package.package_name());
        }
        sources.read_package = [this](const std::string& name) {
            const GameFolder& package = *std::ranges::find(folder_.packages(), name, &GameFolder::package_name);
            std::vector<ScriptFile> files;
            for (const fs::path& file : package.list("scripts", {".tac"})) {
                if (std::optional<SourceText> text = folder_.read(file, diagnostics_)) {
                    files.push_back({package.name_of(file), std::move(*text)});
                }
            }
            return files;
        };
        sources.other_texts.assign(words_of_maps_.begin(), words_of_maps_.end());
        if (sources.index != nullptr) {
            keep_open_parts_of_packages(sources);
        }
        std::vector<fs::path> files = folder_.list("screens", {".toml"});
        files.push_back(in_any_case(path_, "game.toml"));
        Diagnostics reported_elsewhere;
        for (const fs::path& file : files) {
            if (const std::optional<SourceText> text = folder_.read(file, reported_elsewhere)) {
                sources.other_texts.push_back(without_toml_comments(text->text()));
            }
        }
    }

    /// An editor asks about all of a package's file, whether or not the game uses it.
    void keep_open_parts_of_packages(ScriptSources& sources) const {
        for (const GameFolder& package : folder_.packages()) {
            for (const auto& [file, text] : draft_->files.texts) {
                if (is_inside(file, package.root())) {
                    for (const script::Token& token : script::tokenize(text, {})) {
                        sources.other_texts.push_back(fmt::format("{}.{}", package.package_name(), token.text));
                    }
                }
            }
        }
    }

    bool choose_named_level() {
        const std::vector<sim::Level>& levels = game_.logic.levels;
        const auto found = std::ranges::find(levels, level_, &sim::Level::name);
        game_.first_level = found == levels.end() ? 0 : static_cast<std::uint16_t>(found - levels.begin());
        return found != levels.end();
    }

    void choose_level(MapRules& rules, ArtBuilder& art) {
        if (level_.empty() || choose_named_level()) {
            return;
        }
        std::error_code error;
        const fs::path file = fs::is_regular_file(level_, error) ? fs::path(level_) : path_ / level_;
        if (!fs::is_regular_file(file, error)) {
            if (!has_failed()) {
                diagnostics_.error({path_.string()}, fmt::format("'{}' is neither a level nor a map file{}", level_,
                                                                 hint_for(names_of(game_.logic.levels), level_)));
            }
            return;
        }
        for (const auto& [own, first_level] : own_maps_) {
            if (fs::equivalent(own, file, error)) {
                game_.first_level = static_cast<std::uint16_t>(first_level);
                return;
            }
        }

        const bool is_own = is_inside(file, path_);
        if (std::optional<map::Map> map = read_map(file, diagnostics_, is_own ? path_ : fs::path())) {
            if (map->levels.empty()) {
                diagnostics_.error({file.string()}, "this map has no level");
            }
            game_.first_level = static_cast<std::uint16_t>(game_.logic.levels.size());
            std::vector<MapFile> maps;
            maps.push_back(
                reserve_levels(std::move(*map), game_.logic, level_names_, "", true, {file.string()}, diagnostics_));
            build_levels(std::move(maps), game_.logic, rules, art, is_own ? &folder_ : nullptr, diagnostics_);
            withhold_far_images(art, fs::canonical(file, error).parent_path().parent_path());
        }
    }

    /// Art is often in a folder beside a map's. An image from any farther could be anyone's private picture.
    void withhold_far_images(const ArtBuilder& art, const fs::path& surroundings) {
        for (const Image& image : art.unconfined_images()) {
            if (game_.settings.share_pack && !is_inside(image.path, surroundings)) {
                game_.settings.share_pack = false;
                diagnostics_.warning(image.where,
                                     fmt::format("'{}' is outside '{}', so a server will not send this game to players",
                                                 image.path.string(), surroundings.string()));
            }
        }
    }

    void report_idle_rules(const MapRules& rules) const {
        for (const PhysicsRule& rule : rules.physics) {
            if (!rule.has_matched) {
                const std::string hint = rules.layer_names.contains(rule.layer) || rule.layer.empty()
                                             ? ""
                                             : fmt::format(": no layer is called '{}'{}", rule.layer,
                                                           hint_for(names_of(rules.layer_names), rule.layer));
                diagnostics_.warning(rule.where, "this rule matches nothing in any level" + hint);
            }
        }
    }

    /// Holds a folder to all that a pack is held to, so that whatever loads can be packed and read back.
    std::optional<LoadedGame> finish(bool has_media) {
        if (has_failed()) {
            return std::nullopt;
        }
        Result<void> checked = sim::prepare(game_.logic);
        if (checked && has_media) {
            checked = check_art(art_, game_.logic);
            game_.art = std::make_shared<const Art>(std::move(art_));
            game_.sounds = std::make_shared<const Sounds>(std::move(sounds_));
        }
        if (!checked) {
            diagnostics_.error({path_.string()}, checked.error().message);
            return std::nullopt;
        }
        return std::move(game_);
    }

    const fs::path& path_;
    const std::string& level_;
    const std::vector<ScriptFile>& extra_scripts_;
    std::vector<Transition>* transitions_;
    KeptScripts* kept_scripts_;
    bool warns_of_unused_code_;
    Diagnostics& diagnostics_;
    std::size_t earlier_errors_;
    GameFolder folder_;
    Draft* draft_;
    AssetCache* cache_;

    LoadedGame game_;
    Art art_;
    Sounds sounds_;
    std::set<std::string> level_names_;
    std::set<std::string> words_of_maps_;
    std::vector<SavedDeclaration> saved_declarations_;
    std::vector<UnusedName> unused_names_;
    std::vector<std::pair<fs::path, std::size_t>> own_maps_; ///< With the index of each one's first level.
};

} // namespace

std::optional<LoadedGame> load_game(const fs::path& path, const LoadOptions& options, Diagnostics& diagnostics) {
    std::error_code error;
    if (!fs::exists(path, error) && !error) {
        diagnostics.error({path.string()}, "no such folder or file; expected a game's folder or a pack");
        return std::nullopt;
    }
    const FolderIndexCache folders;
    const SuggestionBudget suggestions;
    Loader loader(path, options, diagnostics);
    return fs::is_directory(path, error) ? loader.load_folder() : loader.load_pack();
}

std::optional<LoadedGame> load_draft(const fs::path& folder, Draft& draft, Diagnostics& diagnostics) {
    const FolderIndexCache folders;
    const SuggestionBudget suggestions;
    LoadOptions options;
    options.warns_of_unused_code = draft.index == nullptr;
    return Loader(folder, options, diagnostics, &draft).load_folder();
}

} // namespace tactus::content
