# Libraries that several folders share. One that a single folder uses is found in that folder.
find_package(PkgConfig REQUIRED)
find_package(fmt REQUIRED)
# Only its headers are needed. Its CMake package and targets have other names in each distribution.
find_program(TACTUS_FLATC flatc REQUIRED)
find_path(TACTUS_FLATBUFFERS_INCLUDE flatbuffers/flatbuffers.h REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(tomlplusplus REQUIRED)
find_package(zstd REQUIRED)
pkg_check_modules(sodium REQUIRED IMPORTED_TARGET libsodium)
pkg_check_modules(xxhash REQUIRED IMPORTED_TARGET libxxhash)
if(TACTUS_PROGRAMS)
    find_program(TACTUS_PYTHON python3 HINTS /usr/bin REQUIRED) # Debian's first, which has Debian's modules.
    find_package(CLI11 REQUIRED)
    find_package(spdlog REQUIRED)
endif()
