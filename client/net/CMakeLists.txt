add_library(client_net STATIC
    child_server.c
    enet_client.c
    lan.c
    lookup.c
    resolver.c
    dialler.c
    status_probe.c)
target_link_libraries(client_net PUBLIC client_platform client_session PRIVATE PkgConfig::ENET)
