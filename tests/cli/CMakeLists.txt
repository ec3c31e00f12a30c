tactus_tests(cli Tactus::cli)
tactus_python_tests(cli)

# The recorded regression cases, and each game's own tests.
file(GLOB test_folders CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/games/*/tests ${PROJECT_SOURCE_DIR}/replays/*/tests)
file(GLOB_RECURSE replays CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/replays ${PROJECT_SOURCE_DIR}/replays/*.trp)
foreach(replay IN LISTS replays)
    add_test(NAME replays.${replay} COMMAND tactus test ${PROJECT_SOURCE_DIR}/replays/${replay})
endforeach()
foreach(folder IN LISTS test_folders)
    cmake_path(GET folder PARENT_PATH game)
    cmake_path(GET game FILENAME game)
    add_test(NAME games.${game} COMMAND tactus test ${folder})
endforeach()

if(TACTUS_CLIENT)
    add_test(NAME cli.headless_match
        COMMAND ${PROJECT_SOURCE_DIR}/tools/headless_match.sh ${PROJECT_BINARY_DIR}/bin ${PROJECT_SOURCE_DIR}/games/platformer out)
    foreach(kind IN ITEMS CACHE CONFIG DATA STATE)
        set_property(TEST cli.headless_match APPEND PROPERTY ENVIRONMENT XDG_${kind}_HOME=${CMAKE_CURRENT_BINARY_DIR}/out)
    endforeach()
endif()
