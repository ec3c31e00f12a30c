# How a library is built into the prefix, where the project's find_package and pkg_check_modules find it by its usual name.

# PACKAGE and TARGET give it a CMake package, and MODULE a pkg-config file. FILES and INCLUDES are patterns within
# `source`'s folder. HEADERS are copied into include/, or into include/HEADER_FOLDER. USER_DEFINES also hold for what uses it.
function(port_library name source)
    cmake_parse_arguments(PARSE_ARGV 2 arg "" "PACKAGE;TARGET;MODULE;HEADER_FOLDER"
        "FILES;INCLUDES;DEFINES;USER_DEFINES;OPTIONS;HEADERS;LINKS")
    foreach(kind IN ITEMS FILES INCLUDES HEADERS)
        set(found_${kind} "")
        foreach(pattern IN LISTS arg_${kind})
            cmake_path(ABSOLUTE_PATH pattern BASE_DIRECTORY ${SOURCES}/${source})
            file(GLOB found ${pattern})
            if(NOT found)
                message(FATAL_ERROR "${name}: nothing matches ${pattern}")
            endif()
            list(APPEND found_${kind} ${found})
        endforeach()
    endforeach()
    file(COPY ${found_HEADERS} DESTINATION ${prefix}/include/${arg_HEADER_FOLDER})

    add_library(${name} STATIC ${found_FILES})
    target_include_directories(${name} PRIVATE ${found_INCLUDES} ${prefix}/include/${arg_HEADER_FOLDER})
    target_compile_definitions(${name} PRIVATE ${arg_DEFINES} ${arg_USER_DEFINES})
    target_compile_options(${name} PRIVATE -w ${arg_OPTIONS})
    # A page's download is what a player waits for. These three are in a tick's path, and keep -Os, which inlines more.
    if(TACTUS_PORT STREQUAL web AND NOT name MATCHES "^(sodium|xxhash|enet)$")
        target_compile_options(${name} PRIVATE -Oz)
    endif()
    set_target_properties(${name} PROPERTIES ARCHIVE_OUTPUT_DIRECTORY ${prefix}/lib)

    list(TRANSFORM arg_LINKS PREPEND -l)
    if(arg_PACKAGE)
        port_package(${arg_PACKAGE} ${arg_TARGET} "${arg_HEADER_FOLDER}" "${arg_USER_DEFINES}"
            "${prefix}/lib/lib${name}.a;${arg_LINKS}")
    endif()
    if(arg_MODULE)
        list(TRANSFORM arg_USER_DEFINES PREPEND -D)
        list(JOIN arg_USER_DEFINES " " defines)
        list(JOIN arg_LINKS " " links)
        file(WRITE ${prefix}/lib/pkgconfig/${arg_MODULE}.pc "Name: ${name}\nDescription: ${name}\nVersion: 0\n"
            "Cflags: -I${prefix}/include/${arg_HEADER_FOLDER} ${defines}\nLibs: -L${prefix}/lib -l${name} ${links}\n")
    endif()
endfunction()

function(port_package package target header_folder defines links)
    file(WRITE ${prefix}/lib/cmake/${package}/${package}Config.cmake "if(NOT TARGET ${target})
    add_library(${target} INTERFACE IMPORTED)
    set_target_properties(${target} PROPERTIES INTERFACE_INCLUDE_DIRECTORIES \"${prefix}/include/${header_folder}\"
        INTERFACE_COMPILE_DEFINITIONS \"${defines}\" INTERFACE_LINK_LIBRARIES \"${links}\")
endif()\n")
endfunction()
