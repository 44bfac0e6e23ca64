pkg_check_modules(SDL2 REQUIRED IMPORTED_TARGET sdl2)

# All but main(), so that tests can run the real client on a clock of their own.
add_library(client_sdl STATIC
    app.c
    devices.c
    failure_screen.c
    lookup.c
    play_screen.c
    window.c)
target_link_libraries(client_sdl PUBLIC client_controls client_net client_render PkgConfig::SDL2)

add_executable(crownfire main.c)
target_link_libraries(crownfire PRIVATE client_sdl)
