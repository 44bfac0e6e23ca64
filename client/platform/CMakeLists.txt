find_package(Threads REQUIRED)

add_library(client_platform STATIC
    calendar.c
    filesystem.c
    subprocess.c
    system.c)
target_link_libraries(client_platform PUBLIC shared PRIVATE PkgConfig::LIBUV Threads::Threads)
