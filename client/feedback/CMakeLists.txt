add_library(client_feedback STATIC
    feedback.c
    rumble.c
    synth.c)
target_link_libraries(client_feedback PUBLIC shared)
