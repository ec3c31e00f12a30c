tactus_library(room)
target_link_libraries(tactus_room PUBLIC Tactus::net PRIVATE Tactus::replay)
