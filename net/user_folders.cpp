#include "net/user_folders.h"

#include <cstdlib>

namespace tactus::net {
namespace {

std::filesystem::path user_path(const char* variable, std::string_view under_home, std::string_view name) {
    if (const char* folder = std::getenv(variable); folder != nullptr && *folder != '\0') {
        return std::filesystem::path(folder) / "tactus" / name;
    }
    if (const char* home = std::getenv("HOME"); home != nullptr && *home != '\0') {
        return std::filesystem::path(home) / under_home / "tactus" / name;
    }
    return {};
}

} // namespace

std::filesystem::path cache_path(std::string_view name) {
    return user_path("XDG_CACHE_HOME", ".cache", name);
}

std::filesystem::path state_path(std::string_view name) {
    return user_path("XDG_STATE_HOME", ".local/state", name);
}

} // namespace tactus::net
