find_package(benchmark REQUIRED)

# `./run bench` builds this target and runs every program in the build's bench/bin.
add_custom_target(benchmarks)

add_library(bench_support STATIC EXCLUDE_FROM_ALL support/games.cpp support/ratios.cpp)
target_link_libraries(bench_support PUBLIC benchmark::benchmark fmt::fmt Tactus::content)
# The library's macros use __COUNTER__, which newer clangs call an extension.
target_compile_options(bench_support PUBLIC "$<$<CXX_COMPILER_ID:Clang>:-Wno-unknown-warning-option;-Wno-c2y-extensions>")
set_source_files_properties(support/games.cpp PROPERTIES COMPILE_DEFINITIONS TACTUS_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

# The current folder as the benchmark bench-<name>, linked to the libraries that follow.
function(tactus_benchmark name)
    file(GLOB sources CONFIGURE_DEPENDS *.cpp)
    add_executable(bench-${name} EXCLUDE_FROM_ALL ${sources})
    target_link_libraries(bench-${name} PRIVATE bench_support ${ARGN})
    set_target_properties(bench-${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bench/bin)
    add_dependencies(benchmarks bench-${name})
endfunction()

file(GLOB lists CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(list IN LISTS lists)
    cmake_path(GET list PARENT_PATH folder)
    add_subdirectory(${folder})
endforeach()
