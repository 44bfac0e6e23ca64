add_library(proto STATIC
    arrays.c
    asset_codec.c
    changes.c
    combat_facts.c
    control.c
    encryption.c
    identity.c
    names.c
    noise.c
    play.c
    protocol.c
    redirect.c
    replay_file.c
    room_commands.c
    scene_changes.c
    status_query.c
    wire.c)
target_link_libraries(proto PUBLIC shared PRIVATE PkgConfig::SODIUM PkgConfig::UTF8PROC)
