add_executable(crownfire-tool
    commands/status.c
    main.c)
target_link_libraries(crownfire-tool PRIVATE
    client_net
    shared)
install(TARGETS crownfire-tool)
