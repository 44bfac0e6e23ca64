find_package(Threads REQUIRED)

add_library(client_net STATIC
    address.c
    child_server.c
    session.c
    lan.c
    lookup.c
    status_probe.c
    query.c)
target_link_libraries(client_net PUBLIC client_core PRIVATE PkgConfig::ENET Threads::Threads)
