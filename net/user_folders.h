#pragma once

#include <filesystem>
#include <string_view>
#include <vector>

// Where Tactus keeps a file for this user, by the XDG rules. Each is empty for a user with no home.

namespace tactus::net {

std::filesystem::path user_folder(const char* variable, std::string_view under_home);
std::filesystem::path cache_path(std::string_view name);
std::filesystem::path state_path(std::string_view name);

/// Where the games that come with Tactus may be: in its installation, or the checkout that it was built in.
std::vector<std::filesystem::path> template_folders();

} // namespace tactus::net
