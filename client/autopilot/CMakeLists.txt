add_library(autopilot STATIC
    autopilot.c
    dodge.c)
target_link_libraries(autopilot PUBLIC client_core)
