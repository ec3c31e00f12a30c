#include "net/user_folders.h"

#include <cstdlib>

namespace tactus::net {
namespace {

/// XDG has relative paths ignored.
std::filesystem::path absolute_variable(const char* name) {
    const char* value = std::getenv(name);
    return value != nullptr && std::filesystem::path(value).is_absolute() ? value : "";
}

std::filesystem::path file_in(const std::filesystem::path& folder, std::string_view name) {
    return folder.empty() ? folder : folder / name;
}

} // namespace

std::filesystem::path user_folder(const char* variable, std::string_view under_home) {
    const std::filesystem::path base = absolute_variable(variable);
    return file_in(base.empty() ? file_in(absolute_variable("HOME"), under_home) : base, "tactus");
}

std::filesystem::path cache_path(std::string_view name) {
    return file_in(user_folder("XDG_CACHE_HOME", ".cache"), name);
}

std::filesystem::path state_path(std::string_view name) {
    return file_in(user_folder("XDG_STATE_HOME", ".local/state"), name);
}

std::vector<std::filesystem::path> template_folders() {
    std::error_code error;
    const std::filesystem::path bin = std::filesystem::read_symlink("/proc/self/exe", error).parent_path();
    if (error) {
        return {};
    }
    return {bin / "../share/tactus/templates", bin / "../../../games"}; // The second is from build/PRESET/bin.
}

} // namespace tactus::net
