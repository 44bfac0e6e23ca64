add_library(sim STATIC
    behavior.c
    bodies.c
    checkpoint.c
    collisions.c
    commands.c
    crew.c
    endless.c
    enemies.c
    events.c
    horde.c
    map_enemies.c
    movement.c
    phases.c
    pickups.c
    rhythm.c
    roster.c
    scoring.c
    shop.c
    spawn_queue.c
    spawning.c
    specials.c
    survival.c
    timeline.c
    volley.c
    waves.c
    world.c)
target_link_libraries(sim PUBLIC shared)
