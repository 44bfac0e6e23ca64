add_library(autopilot STATIC
    autopilot.c
    dodge.c novice.c)
target_link_libraries(autopilot PUBLIC client_core)
