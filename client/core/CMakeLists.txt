add_library(client_core STATIC
    bests.c
    client.c
    combat.c
    combat_prediction.c
    combat_view.c
    combat_weapons.c
    fairness.c
    threats.c
    join_request.c
    replica.c
    view_builder.c
    playback.c
    prediction.c
    receive.c
    room_commands.c
    signals.c
    teammates.c
    clock_sync.c)
target_link_libraries(client_core PUBLIC proto)
