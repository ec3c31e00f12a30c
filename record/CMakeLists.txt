# Writing, reading and verifying replays, which a player does too.
tactus_library(replay EXCEPT "^(borrow_art|window_link)")
target_link_libraries(tactus_replay PUBLIC Tactus::game PRIVATE zstd::libzstd_shared PkgConfig::xxhash)

if(TACTUS_PLAYER_ONLY)
    return()
endif()

# The same, and what only a maker needs.
tactus_library(record FILES borrow_art.cpp window_link.cpp)
target_link_libraries(tactus_record PUBLIC Tactus::replay Tactus::content PRIVATE PkgConfig::sodium)
