add_library(client_screens STATIC
    crew_sidebar.c
    destination.c
    home.c
    joining.c
    menu_screen.c
    rank_lookup.c
    pause_menu.c
    play.c
    prompts.c
    leaderboards.c
    replay.c
    replay_list.c
    replay_player.c
    request.c
    rooms.c
    servers.c
    settings_menus.c
    shell.c)
target_link_libraries(client_screens PUBLIC
    client_controls
    client_feedback
    client_menu
    client_net
    client_profile
    PkgConfig::CJSON)
