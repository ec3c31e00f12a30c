# Features that reach from a game's files to its players: generated levels, pauses, bots and packages.
tactus_tests(features Tactus::content Tactus::room)
target_sources(features_tests PRIVATE ../content/game/sample_game.cpp ../server/table.cpp)
