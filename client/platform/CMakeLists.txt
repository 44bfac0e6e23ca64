find_package(Threads REQUIRED)
pkg_check_modules(LIBUV REQUIRED IMPORTED_TARGET libuv)

add_library(client_platform STATIC
    filesystem.c
    subprocess.c
    system.c)
target_link_libraries(client_platform PUBLIC shared PRIVATE PkgConfig::LIBUV Threads::Threads)
