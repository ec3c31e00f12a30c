# The libraries, their headers, and what find_package(Tactus) reads.
include(CMakePackageConfigHelpers)
set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/Tactus)

set(libraries base os image sim text game script import content replay record net room)
file(STRINGS ${CMAKE_CURRENT_LIST_DIR}/public_headers.txt waiting)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${CMAKE_CURRENT_LIST_DIR}/public_headers.txt)
if(TACTUS_CLIENT)
    list(APPEND libraries render platform)
else()
    list(FILTER waiting EXCLUDE REGEX "^(render|client)/")
endif()

# The public headers and those that they include, as they are when they are installed.
install(CODE "set(root [[${PROJECT_SOURCE_DIR}]])
    set(waiting [[${waiting}]])
    cmake_path(APPEND CMAKE_INSTALL_PREFIX [[${CMAKE_INSTALL_INCLUDEDIR}/tactus]] OUTPUT_VARIABLE destination)
    include([[${CMAKE_CURRENT_LIST_DIR}/InstallHeaders.cmake]])" COMPONENT dev)
target_include_directories(tactus_base INTERFACE $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}/tactus>)

# They are static, so their users need all that they link to. That is read from the targets, so that it cannot drift.
set(needs "")
set(pkg_config_modules "")
set(cmake_packages "")
foreach(library IN LISTS libraries)
    set_target_properties(tactus_${library} PROPERTIES EXPORT_NAME ${library})
    install(TARGETS tactus_${library} EXPORT ${library} COMPONENT dev)
    install(EXPORT ${library} NAMESPACE Tactus:: DESTINATION ${package_dir} FILE Tactus_${library}.cmake COMPONENT dev)

    get_property(links TARGET tactus_${library} PROPERTY LINK_LIBRARIES)
    list(TRANSFORM links REPLACE "^glfw$" "glfw3::glfw")
    foreach(link IN LISTS links)
        if(link MATCHES "^Tactus::(.+)")
            string(APPEND needs "list(APPEND _tactus_${library}_libraries ${CMAKE_MATCH_1})\n")
        elseif(link MATCHES "^PkgConfig::(.+)")
            string(APPEND needs "list(APPEND _tactus_${library}_modules ${CMAKE_MATCH_1}=${${CMAKE_MATCH_1}_MODULE_NAME})\n")
            list(APPEND pkg_config_modules ${${CMAKE_MATCH_1}_MODULE_NAME})
        elseif(link MATCHES "^(.+)::")
            string(APPEND needs "list(APPEND _tactus_${library}_packages ${CMAKE_MATCH_1})\n")
            list(APPEND cmake_packages ${CMAKE_MATCH_1})
        endif()
    endforeach()
endforeach()

configure_file(${CMAKE_CURRENT_LIST_DIR}/TactusConfig.cmake.in TactusConfig.cmake @ONLY)
# What is public keeps working, so any later release will do.
write_basic_package_version_file(TactusConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${PROJECT_BINARY_DIR}/TactusConfig.cmake ${PROJECT_BINARY_DIR}/TactusConfigVersion.cmake
    DESTINATION ${package_dir} COMPONENT dev)
install(FILES LICENSE RENAME copyright DESTINATION ${CMAKE_INSTALL_DATAROOTDIR}/doc/libtactus-dev COMPONENT dev)
