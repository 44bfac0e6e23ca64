add_library(client_net STATIC
    address.c
    connection.c
    probe.c
    query.c)
target_link_libraries(client_net PUBLIC client_core PRIVATE PkgConfig::ENET)
