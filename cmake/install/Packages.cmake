# The Debian packages that `cpack` makes, in packages/ of the build folder.
set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR}/packages)
set(TACTUS_MAINTAINER "The Tactus contributors <tactus@example.org>" CACHE STRING "The packages' Maintainer: NAME <ADDRESS>")
set(CPACK_PACKAGE_CONTACT ${TACTUS_MAINTAINER})
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "deterministic engine for online 2D action games")
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_COMPRESSION_TYPE zstd)
set(CPACK_DEBIAN_PACKAGE_SECTION games)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_PROJECT_CONFIG_FILE ${CMAKE_CURRENT_LIST_DIR}/DevDepends.cmake)
set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_LIST_DIR}/DebianLayout.cmake)

set(CPACK_DEBIAN_TOOLS_PACKAGE_NAME tactus)
set(CPACK_DEBIAN_TOOLS_DESCRIPTION "The tactus command, the example games and the manual.")
set(CPACK_DEBIAN_TOOLS_PACKAGE_SUGGESTS "tactus-client, tactus-server")

set(CPACK_DEBIAN_SERVER_PACKAGE_NAME tactus-server)
set(CPACK_DEBIAN_SERVER_DESCRIPTION "The server, which needs no graphics library.")
set(CPACK_DEBIAN_SERVER_PACKAGE_RECOMMENDS tactus)

set(CPACK_DEBIAN_CLIENT_PACKAGE_NAME tactus-client)
set(CPACK_DEBIAN_CLIENT_DESCRIPTION "The client, which plays any Tactus game, and shows replays and maps.")
set(CPACK_DEBIAN_CLIENT_PACKAGE_DEPENDS "libegl1, libgl1, libgl1-mesa-dri") # Loaded at run time, so not detected.
set(CPACK_DEBIAN_CLIENT_PACKAGE_RECOMMENDS "tactus, fonts-dejavu-core")
set(CPACK_DEBIAN_CLIENT_PACKAGE_SUGGESTS "ffmpeg, fonts-wqy-microhei")

set(CPACK_DEBIAN_DEV_PACKAGE_NAME libtactus-dev)
set(CPACK_DEBIAN_DEV_PACKAGE_SECTION libdevel)
set(CPACK_DEBIAN_DEV_DESCRIPTION "Static libraries, headers and the CMake package.")

# Files of the libraries that ours link to, for DevDepends.cmake.
list(TRANSFORM pkg_config_modules REPLACE ".+" "*/pkgconfig/\\0.pc" OUTPUT_VARIABLE CPACK_TACTUS_DEV_FILES)
foreach(package IN LISTS cmake_packages)
    list(APPEND CPACK_TACTUS_DEV_FILES ${${package}_DIR} ${${package}_LIBRARY_RELEASE})
endforeach()

include(CPack)
