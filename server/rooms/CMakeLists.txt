add_library(rooms STATIC
    admission.c
    broadcast.c
    change_log.c
    directory.c
    guest.c
    input_queue.c
    lobby.c
    oversight.c
    pausing.c
    recorder.c
    replay.c
    room.c
    seats.c
    shelf.c
    throttle.c)
target_link_libraries(rooms PUBLIC content journal proto)
