#include "content/import/map/tiled/classes.h"

#include "content/import/map/tiled/properties.h"
#include "content/text/paths.h"

#include <fmt/format.h>

namespace tactus::content::map::tiled {
namespace {

namespace fs = std::filesystem;
using tree::Node;
using Type = Property::Type;

constexpr int max_class_depth = 32;

/// The project files in the map's folder, or in the nearest above it that has any: up to the game's, or else three up.
std::vector<fs::path> find_projects(const fs::path& map_file, const fs::path& root) {
    const int max_climb = root.empty() ? 3 : 64;
    std::vector<fs::path> projects;
    fs::path folder = map_file.parent_path();
    for (int climbed = 0; projects.empty() && climbed <= max_climb; ++climbed) {
        if (!root.empty() && !is_inside(folder.empty() ? "." : folder, root)) {
            break;
        }
        projects = entries_of(folder);
        std::erase_if(projects, [](const fs::path& path) { return extension_of(path) != ".tiled-project"; });
        folder = (folder / "..").lexically_normal();
    }
    return projects;
}

/// Gives a member the type that its class declares, where JSON left that open.
void retype(Property& member, const Property& declared) {
    member.type_name = member.type_name.empty() ? declared.type_name : member.type_name;
    if (member.type == Type::integer && (declared.type == Type::number || declared.type == Type::object)) {
        member.type = declared.type;
        member.text = declared.type == Type::object && member.integer == 0 ? "" : member.text;
    } else if (member.type == Type::string && declared.type == Type::file) {
        member.type = Type::file;
    } else if (member.type == Type::string && declared.type == Type::color) {
        if (const std::optional<Color> color = parse_color(member.text)) {
            set_color(member, *color);
        }
    }
}

class Classes {
public:
    Classes(Node project, Node map, Builder& builder) : project_(project), map_(map), builder_(builder) {
        for (const Node type : project["propertyTypes"].items()) {
            if (type["type"].text() == "class") {
                members_[type.required("name").string()] = read_property_list(type["members"].items());
            }
        }
    }

    void complete(Properties& properties, const std::string& class_name, int depth = 0) {
        if (const auto found = members_.find(class_name); found != members_.end() && !has_failed_) {
            if (depth > max_class_depth) {
                builder_.diagnostics().error(project_.where(),
                                             fmt::format("class '{}' contains itself, or classes more than {} deep",
                                                         class_name, max_class_depth));
            }
            has_failed_ = depth > max_class_depth || !builder_.count_inherited(bytes_in(found->second), map_);
            for (Property& property : properties) {
                const Property* declared = find_property(found->second, property.name);
                if (declared && depth > 0) {
                    retype(property, *declared);
                }
            }
            inherit(properties, found->second);
        }
        for (Property& property : properties) {
            complete(property.members, property.type == Type::group ? property.type_name : "", depth + 1);
        }
    }

    template <typename Thing>
    void complete(Thing& thing) {
        complete(thing.properties, thing.class_name);
    }

    void complete_all(std::vector<Object>& objects) {
        for (Object& object : objects) {
            complete(object);
        }
    }

private:
    Node project_;
    Node map_;
    Builder& builder_;
    std::map<std::string, Properties> members_;
    bool has_failed_ = false;
};

} // namespace

void apply_classes(Node root, Builder& builder) {
    Map& map = builder.map;
    const std::vector<fs::path> projects = find_projects(map.files.front(), builder.root());
    if (projects.size() > 1) {
        builder.diagnostics().warning(
            {projects[1].string()},
            fmt::format("'{}' is a Tiled project too, so the classes of neither are used", projects[0].string()));
    }
    if (projects.size() != 1) {
        return;
    }
    // The map does not name the project, so a broken one does not stop it.
    Diagnostics problems;
    const std::unique_ptr<tree::Tree> file = tree::read(projects[0], problems);
    std::optional<Classes> classes = file ? std::optional(Classes(file->root(), root, builder)) : std::nullopt;
    if (problems.has_errors()) {
        builder.warn_of(problems, "the project's classes are not used");
        return;
    }
    map.files.push_back(projects[0]);

    for (Tileset& tileset : map.tilesets) {
        classes->complete(tileset);
        for (auto& [id, tile] : tileset.tiles) {
            classes->complete(tile);
            classes->complete_all(tile.shapes);
        }
    }
    for (Level& level : map.levels) {
        classes->complete(level);
        for (Layer& layer : level.layers) {
            classes->complete(layer);
            classes->complete_all(layer.objects);
        }
    }
}

} // namespace tactus::content::map::tiled
