# Has clang read the headers in precompiled/<name>.h once, for every target declared from here on. That halves the time of
# an unoptimised build and of clang-tidy. The result is kept in the user's cache, not the build folder, so that ccache can
# share objects between checkouts. The release preset does without, and so notices a missing #include.
function(tactus_precompile name)
    if(NOT TACTUS_PRECOMPILE)
        return()
    endif()
    string(TOUPPER "${CMAKE_BUILD_TYPE}" type)
    separate_arguments(flags UNIX_COMMAND "${CMAKE_CXX_FLAGS} ${CMAKE_CXX_FLAGS_${type}} -std=c++20 -pthread")
    file(GLOB headers ${PROJECT_SOURCE_DIR}/cmake/precompiled/*.h)
    set(key "${CMAKE_CXX_COMPILER_VERSION} ${flags}")
    foreach(header IN LISTS headers)
        file(READ ${header} text)
        string(APPEND key "${text}")
    endforeach()
    string(SHA1 key "${key}")
    set(folder $ENV{HOME}/.cache/tactus-precompiled/${key})
    file(LOCK ${folder} DIRECTORY GUARD FUNCTION)

    # clang refuses one that is older than the system's headers.
    execute_process(COMMAND ${CMAKE_CXX_COMPILER} ${flags} -include-pch ${folder}/${name}.pch -fsyntax-only -x c++ /dev/null
        RESULT_VARIABLE is_stale ERROR_QUIET)
    if(is_stale)
        if(NOT EXISTS ${folder}/${name}.h)
            file(COPY ${headers} DESTINATION ${folder})
        endif()
        execute_process(COMMAND ${CMAKE_CXX_COMPILER} ${flags} -fpch-instantiate-templates -x c++-header ${folder}/${name}.h
            -o ${folder}/${name}.pch COMMAND_ERROR_IS_FATAL ANY)
    endif()
    get_directory_property(options COMPILE_OPTIONS)
    list(FILTER options EXCLUDE REGEX "-include-pch")
    set_directory_properties(PROPERTIES COMPILE_OPTIONS "${options};SHELL:-pthread -include-pch ${folder}/${name}.pch")
endfunction()
