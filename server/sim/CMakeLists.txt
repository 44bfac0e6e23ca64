add_library(sim STATIC
    arc.c
    behavior.c
    blindness.c
    bodies.c
    bullets.c
    chain.c
    checkpoint.c
    collisions.c
    commands.c
    crew.c
    crew_slots.c
    deaths.c
    endless.c
    enemies.c
    equipment.c
    events.c
    formation.c
    formation_shape.c
    horde.c
    map_enemies.c
    movement.c
    parts.c
    phases.c
    pickups.c
    rescue.c
    rhythm.c
    roster.c
    scoring.c
    shop.c
    sparse_memory.c
    spawn_queue.c
    spawning.c
    specials.c
    survival.c
    timeline.c
    tree_opening.c
    volley.c
    wave_script.c
    waves.c
    world.c)
target_link_libraries(sim PUBLIC shared)
if(CROWNFIRE_SANITIZE MATCHES fuzzer-no-link)
    set_source_files_properties(sparse_memory.c PROPERTIES COMPILE_DEFINITIONS FUZZING)
endif()
