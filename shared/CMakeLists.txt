add_library(shared STATIC
    assets.c
    grid.c
    gun.c
    log.c
    memory.c
    motion.c
    numbers.c
    patterns.c
    scene.c
    ship.c
    status.c
    terrain.c)
