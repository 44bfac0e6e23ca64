add_library(rooms STATIC
    admission.c
    broadcast.c
    change_log.c
    room_table.c
    connection.c
    input_queue.c
    lobby.c
    lobby_admin.c
    pausing.c
    recorder.c
    replay.c
    room.c
    seats.c
    content_cache.c
    throttle.c)
target_link_libraries(rooms PUBLIC content journal proto)
