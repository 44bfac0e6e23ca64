add_executable(crownfire-server
    config_file.c
    engine.c
    main.c
    reloader.c
    settings.c
    watcher.c)
target_link_libraries(crownfire-server PRIVATE content rooms server_net PkgConfig::LIBUV m)
install(TARGETS crownfire-server)
