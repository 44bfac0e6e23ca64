# What crownfire-tool needs too.
add_library(setting_sources STATIC config_file.c environment.c room_settings.c setting_sources.c)
target_link_libraries(setting_sources PUBLIC content json rooms)

add_executable(crownfire-server
    drain.c
    tick_loop.c
    huge_pages.c
    listeners.c
    main.c
    membership.c
    public_names.c
    services.c
    reloader.c
    server_key.c
    server_settings.c
    watcher.c)
target_link_libraries(crownfire-server PRIVATE
    $<IF:$<BOOL:${CROWNFIRE_UDP_BATCHING}>,batching,batching_off>
    content fleet ops rooms server_net setting_sources store PkgConfig::LIBUV m)
target_link_options(crownfire-server PRIVATE ${WHOLE_PROGRAM_OPTIONS})
