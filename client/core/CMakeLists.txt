add_library(client_core STATIC
    client.c
    greeting.c
    mirror.c
    picture.c
    playback.c
    prediction.c
    receive.c
    teammates.c
    tempo.c)
target_link_libraries(client_core PUBLIC proto)
