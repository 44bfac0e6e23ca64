add_library(autopilot STATIC
    autopilot.c
    dodge.c)
target_link_libraries(autopilot PUBLIC client_core)

add_library(rig STATIC rig.c balance_run.c)
target_link_libraries(rig PUBLIC autopilot edge)
