# All of every library that a shipped game needs, and none besides.
add_executable(play-pack play_pack.cpp)
set(libraries tactus_room tactus_net tactus_replay tactus_game tactus_text)
target_link_libraries(play-pack PRIVATE ${libraries})
list(JOIN libraries "," libraries)
set_target_properties(play-pack PROPERTIES
    LINK_LIBRARY_OVERRIDE "WHOLE_ARCHIVE,${libraries}" RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
tactus_python_tests(player)
