add_library(client_profile STATIC
    bests_file.c
    json_file.c
    key_file.c
    known_servers_file.c
    profile.c
    settings.c
    settings_file.c)
target_link_libraries(client_profile PUBLIC client_platform client_render client_session json)
