add_library(fleet STATIC
    directory.c
    directory_rooms.c
    directory_sync.c
    fleet_db.c
    fleet_db_schema.c
    handover.c
    room_listing.c)
target_link_libraries(fleet PUBLIC rooms store PkgConfig::LIBUV)
