# How every Tactus target is declared.
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)

find_program(TACTUS_CCACHE ccache)
if(TACTUS_CCACHE AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
    # With relative paths, every checkout on a machine shares one cache.
    set(CMAKE_CXX_COMPILER_LAUNCHER env CCACHE_BASEDIR=${PROJECT_SOURCE_DIR} CCACHE_NOHASHDIR=1
        CCACHE_SLOPPINESS=pch_defines,time_macros CCACHE_INODECACHE=1 ${TACTUS_CCACHE})
endif()
find_program(TACTUS_MOLD mold)
if(TACTUS_MOLD AND NOT CMAKE_CROSSCOMPILING)
    add_link_options(-fuse-ld=mold)
endif()
if(NOT EMSCRIPTEN)
    add_link_options(LINKER:--as-needed)
endif()

# Designated initialisers that leave fields at their defaults are our style, so that warning is off.
add_compile_options(-Wall -Wextra -Wpedantic -Wconversion -Wsign-conversion -Wshadow -Wno-missing-field-initializers)
# g++ 12 reports these two falsely inside std::string and std::variant at -O2.
add_compile_options("$<$<CXX_COMPILER_ID:GNU>:-Wno-restrict;-Wno-maybe-uninitialized>")
# clang finds a deprecated call inside libstdc++ 12's std::stable_sort.
add_compile_options("$<$<CXX_COMPILER_ID:Clang>:-Wno-deprecated-declarations>")

# The current folder, less main.cpp, as the library Tactus::<name>. Headers are included from the root.
# FILES gives patterns in place of the whole folder, and EXCEPT an expression for the paths to leave out.
function(tactus_library name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" EXCEPT FILES)
    if(NOT arg_FILES)
        set(arg_FILES *.cpp)
    endif()
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} ${arg_FILES})
    list(REMOVE_ITEM sources main.cpp)
    if(arg_EXCEPT)
        list(FILTER sources EXCLUDE REGEX ${arg_EXCEPT})
    endif()
    add_library(tactus_${name} STATIC ${sources})
    add_library(Tactus::${name} ALIAS tactus_${name})
    target_link_libraries(tactus_${name} PUBLIC Tactus::base)
endfunction()

# The current folder's main.cpp as bin/<name>, linked to the libraries that follow.
function(tactus_program name)
    add_executable(${name} main.cpp)
    target_link_libraries(${name} PRIVATE ${ARGN})
    target_compile_definitions(${name} PRIVATE TACTUS_VERSION="${PROJECT_VERSION}")
    set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
endfunction()

# Builds every generated header, which the linter needs before anything is compiled.
add_custom_target(tactus_generated)

# Lets `target` include "<schema's name>_generated.h". Further arguments go to flatc.
function(tactus_schema target schema)
    cmake_path(GET schema STEM name)
    set(folder ${CMAKE_CURRENT_BINARY_DIR}/generated)
    add_custom_command(
        OUTPUT ${folder}/${name}_generated.h
        COMMAND ${TACTUS_FLATC} --cpp --cpp-std c++17 --scoped-enums ${ARGN}
            -o ${folder} ${CMAKE_CURRENT_SOURCE_DIR}/${schema}
        DEPENDS ${schema})
    add_custom_target(${target}_${name}_schema DEPENDS ${folder}/${name}_generated.h)
    add_dependencies(${target} ${target}_${name}_schema)
    add_dependencies(tactus_generated ${target}_${name}_schema)
    target_include_directories(${target} SYSTEM PUBLIC
        $<BUILD_INTERFACE:${folder}> $<BUILD_INTERFACE:${TACTUS_FLATBUFFERS_INCLUDE}>)
endfunction()

# Appends every library and program of `directory`, and of the folders below it, to the list `targets`.
function(tactus_list_targets directory)
    get_directory_property(declared DIRECTORY ${directory} BUILDSYSTEM_TARGETS)
    foreach(target IN LISTS declared)
        get_target_property(type ${target} TYPE)
        if(type MATCHES "^(STATIC_LIBRARY|EXECUTABLE)$")
            list(APPEND targets ${target})
        endif()
    endforeach()
    get_directory_property(children DIRECTORY ${directory} SUBDIRECTORIES)
    foreach(child IN LISTS children)
        tactus_list_targets(${child})
    endforeach()
    return(PROPAGATE targets)
endfunction()

# These take almost none of a tick's or a frame's time, and -O1 compiles them a quarter sooner than -O2.
set(tactus_cold_paths "^(cli/|client/(app|ui|maker|player|main|present/(screens|widgets))|server/(operate|main)|content/(pack|save|script|menus|load/(manifest|screens|wording)))")
if(WIN32) # CI builds all of it a second time for Windows, where no server is expected to be busy.
    set(tactus_cold_paths "^(cli|client|content|net|record|server)/")
endif()

function(tactus_optimise_lightly target)
    get_target_property(sources ${target} SOURCES)
    get_target_property(source_dir ${target} SOURCE_DIR)
    foreach(source IN LISTS sources)
        cmake_path(ABSOLUTE_PATH source BASE_DIRECTORY ${source_dir} NORMALIZE)
        cmake_path(RELATIVE_PATH source BASE_DIRECTORY ${PROJECT_SOURCE_DIR} OUTPUT_VARIABLE path)
        if(path MATCHES ${tactus_cold_paths})
            set_property(SOURCE ${source} TARGET_DIRECTORY ${target} APPEND PROPERTY COMPILE_OPTIONS $<$<CONFIG:Release>:-O1>)
        endif()
    endforeach()
endfunction()
