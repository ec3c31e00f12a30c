add_subdirectory(platform)
