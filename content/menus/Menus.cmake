# The client's own menus, as a pack inside a library. Packing them takes the compiler, so a build that has none, or cannot
# run what it builds, copies the file that a native build made.
set(menus_pack ${CMAKE_CURRENT_BINARY_DIR}/menus_pack.cpp)
if(CMAKE_CROSSCOMPILING OR TACTUS_PORT OR TACTUS_PLAYER_ONLY)
    set(TACTUS_MENUS_PACK ${PROJECT_SOURCE_DIR}/build/release/content/menus_pack.cpp
        CACHE FILEPATH "The menus, as a native build of the target tactus_menus packed them")
    add_custom_command(OUTPUT ${menus_pack} COMMAND ${CMAKE_COMMAND} -E copy ${TACTUS_MENUS_PACK} ${menus_pack}
        DEPENDS ${TACTUS_MENUS_PACK})
else()
    add_executable(pack-menus menus/pack_menus.cpp)
    target_link_libraries(pack-menus PRIVATE Tactus::content)
    file(GLOB_RECURSE menu_files CONFIGURE_DEPENDS menus/game/*)
    add_custom_command(OUTPUT ${menus_pack} COMMAND pack-menus ${CMAKE_CURRENT_SOURCE_DIR}/menus/game ${menus_pack}
        DEPENDS pack-menus ${menu_files})
endif()

add_library(tactus_menus STATIC menus/menus.cpp ${menus_pack})
add_library(Tactus::menus ALIAS tactus_menus)
target_link_libraries(tactus_menus PUBLIC Tactus::game)
