# Compiles the files of a folder together, a few at a time. A file has about 130 lines of its own and 139,000 from headers,
# so this reads the headers once where it would read them many times. File-local names must differ within a folder.
#
# CMake's own UNITY_BUILD writes absolute paths, with which ccache cannot share objects between checkouts.

# More files to a unit would make a first build quicker, and the rebuild after an edit slower.
set(tactus_unit_files 8)

# Replaces `target`'s sources by units. A source with flags of its own stays alone, and so does one that flattens a hot
# loop, which would inline all that the rest of its unit defines.
function(tactus_unify target)
    get_target_property(sources ${target} SOURCES)
    get_target_property(source_dir ${target} SOURCE_DIR)
    get_target_property(binary_dir ${target} BINARY_DIR)
    set(kept "")
    set(folders "")
    foreach(source IN LISTS sources)
        cmake_path(ABSOLUTE_PATH source BASE_DIRECTORY ${source_dir} NORMALIZE)
        cmake_path(IS_PREFIX binary_dir ${source} is_generated)
        get_source_file_property(definitions ${source} TARGET_DIRECTORY ${target} COMPILE_DEFINITIONS)
        if(NOT is_generated)
            file(STRINGS ${source} flattens REGEX "gnu::flatten" LIMIT_COUNT 1)
        endif()
        if(is_generated OR definitions OR flattens OR NOT source MATCHES "\\.cpp$")
            list(APPEND kept ${source})
            continue()
        endif()
        cmake_path(RELATIVE_PATH source BASE_DIRECTORY ${tactus_root})
        cmake_path(GET source PARENT_PATH folder)
        string(REPLACE / _ folder ${folder})
        list(APPEND folders ${folder})
        list(APPEND files_of_${folder} ${source})
    endforeach()

    list(REMOVE_DUPLICATES folders)
    foreach(folder IN LISTS folders)
        list(LENGTH files_of_${folder} count)
        math(EXPR units "(${count} + ${tactus_unit_files} - 1) / ${tactus_unit_files}")
        foreach(unit RANGE 1 ${units})
            math(EXPR first "(${unit} - 1) * ${count} / ${units}")
            math(EXPR length "${unit} * ${count} / ${units} - ${first}")
            list(SUBLIST files_of_${folder} ${first} ${length} files)
            if(length EQUAL 1)
                list(APPEND kept ${tactus_root}/${files})
                continue()
            endif()
            list(TRANSFORM files REPLACE ".+" "#include \"\\0\" // NOLINT(bugprone-suspicious-include)\n")
            list(JOIN files "" text)
            # clang's analyser looks into the included files of a file with this name alone.
            set(path ${binary_dir}/units/${target}/UnifiedSource-${folder}-${unit}.cpp)
            file(CONFIGURE OUTPUT ${path} CONTENT "${text}" @ONLY)
            list(APPEND kept ${path})
        endforeach()
    endforeach()
    set_target_properties(${target} PROPERTIES SOURCES "${kept}")
    # g++ takes a type in an included file's unnamed namespace for a header's mistake.
    target_compile_options(${target} PRIVATE "$<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>")
endfunction()

# Does that to every target of `directory` and the folders below it.
function(tactus_unify_all directory)
    cmake_path(GET CMAKE_CURRENT_FUNCTION_LIST_DIR PARENT_PATH tactus_root)
    get_directory_property(targets DIRECTORY ${directory} BUILDSYSTEM_TARGETS)
    foreach(target IN LISTS targets)
        get_target_property(type ${target} TYPE)
        if(type MATCHES "^(STATIC_LIBRARY|EXECUTABLE)$")
            tactus_unify(${target})
        endif()
    endforeach()
    get_directory_property(children DIRECTORY ${directory} SUBDIRECTORIES)
    foreach(child IN LISTS children)
        tactus_unify_all(${child})
    endforeach()
endfunction()
