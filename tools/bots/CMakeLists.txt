add_library(rig STATIC rig.c balance_run.c)
target_link_libraries(rig PUBLIC autopilot client_session edge)
