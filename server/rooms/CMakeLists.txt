add_library(rooms STATIC
    broadcast.c
    change_log.c
    directory.c
    guest.c
    input_queue.c
    lobby.c
    room.c)
target_link_libraries(rooms PUBLIC content proto)
