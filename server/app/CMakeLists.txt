add_executable(crownfire-server
    config_file.c
    drain.c
    engine.c
    main.c
    outreach.c
    reloader.c
    settings.c
    watcher.c)
target_link_libraries(crownfire-server PRIVATE batching content ops rooms server_net store PkgConfig::LIBUV m)
