add_library(client_feedback STATIC
    feedback.c
    rumble.c
    instruments.c
    music.c
    notation.c
    sequencer.c
    songs.c
    synth.c)
target_link_libraries(client_feedback PUBLIC shared m)
