add_library(client_net STATIC
    address.c
    connection.c
    probe.c)
target_link_libraries(client_net PUBLIC $<TARGET_NAME_IF_EXISTS:client_core> proto PRIVATE PkgConfig::ENET)
