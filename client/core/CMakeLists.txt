add_library(client_core STATIC
    bests.c
    client.c
    join_request.c
    replica.c
    view_builder.c
    playback.c
    prediction.c
    receive.c
    signals.c
    teammates.c
    clock_sync.c)
target_link_libraries(client_core PUBLIC proto)
