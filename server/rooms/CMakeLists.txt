add_library(rooms STATIC
    address_counts.c
    admission.c
    broadcast.c
    change_log.c
    connection.c
    content_cache.c
    eviction.c
    input_queue.c
    ip_address.c
    lobby.c
    lobby_admin.c
    moderation.c
    outbox.c
    pausing.c
    queries.c
    ranking.c
    recorder.c
    replay.c
    room.c
    room_table.c
    seats.c
    signal_relay.c
    sight.c
    throttle.c
    votes.c)
target_link_libraries(rooms PUBLIC content journal proto)
