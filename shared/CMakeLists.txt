add_library(shared STATIC
    assets.c
    daily.c
    fields.c
    files.c
    grid.c
    gun.c
    log.c
    memory.c
    motion.c
    numbers.c
    options.c
    patterns.c
    pickup.c
    places.c
    printable.c
    scene.c
    ship.c
    shop_item.c
    special_flight.c
    status.c
    terrain.c)
target_link_libraries(shared PRIVATE PkgConfig::UTF8PROC)
target_compile_definitions(shared PUBLIC CROWNFIRE_VERSION="${PROJECT_VERSION}")
if(CROWNFIRE_SANITIZE MATCHES fuzzer-no-link)
    set_source_files_properties(memory.c PROPERTIES COMPILE_DEFINITIONS FUZZING)
endif()
