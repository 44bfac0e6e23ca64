add_executable(crownfire-server
    config_file.c
    drain.c
    tick_loop.c
    listeners.c
    main.c
    public_names.c
    services.c
    reloader.c
    room_settings.c
    server_key.c
    server_settings.c
    watcher.c)
target_link_libraries(crownfire-server PRIVATE
    $<IF:$<BOOL:${CROWNFIRE_UDP_BATCHING}>,batching,batching_off>
    content ops rooms server_net store PkgConfig::LIBUV m)
