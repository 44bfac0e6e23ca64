# shared and proto
crownfire_test(identity proto)
crownfire_test(wire proto)

# Simulation
add_library(flight STATIC ../support/brawl.c ../support/flight.c)
target_compile_definitions(flight PRIVATE SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_link_libraries(flight PUBLIC desk)
crownfire_test(behavior flight)
crownfire_test(checkpoint flight)
crownfire_test(collisions flight)
crownfire_test(crew flight)
crownfire_test(determinism flight)
crownfire_test(endless flight)
crownfire_test(invariants flight)
crownfire_test(ship flight)
crownfire_test(specials flight)
crownfire_test(terrain flight)
crownfire_test(timeline flight rig)

# Content
add_library(desk STATIC ../support/desk.c)
target_compile_definitions(desk PRIVATE SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_link_libraries(desk PUBLIC authoring PkgConfig::CMOCKA)
crownfire_test(author_commands desk)
target_compile_definitions(author_commands_test PRIVATE TOOL="$<TARGET_FILE:crownfire-tool>")
add_dependencies(author_commands_test crownfire-tool)
crownfire_test(campaign authoring rig)
crownfire_test(content desk)
crownfire_test(level_docs desk)
crownfire_test(level_errors desk)
crownfire_test(level_format desk)
crownfire_test(level_trees desk)
crownfire_test(maps desk)
crownfire_test(rehearsal desk)

# Survival and rhythm
add_library(siege STATIC ../support/siege.c)
target_compile_definitions(siege PRIVATE SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_link_libraries(siege PUBLIC authoring m PkgConfig::CMOCKA)
crownfire_test(horde siege)
crownfire_test(modes rig)
crownfire_test(rhythm authoring)
crownfire_test(shop siege)
crownfire_test(survival_stall siege)
crownfire_test(survival_waves siege)

# Editor
if(CROWNFIRE_EDITOR)
    crownfire_test(editor_edits desk editor_model)
    crownfire_test(editor_files desk editor_model)
    target_compile_definitions(editor_files_test PRIVATE TOOL="$<TARGET_FILE:crownfire-tool>")
    add_dependencies(editor_files_test crownfire-tool)
    crownfire_test(editor_study desk editor_model)
endif()

# Rooms and netcode
crownfire_test(admission rig)
crownfire_test(deltas rig)
crownfire_test(journal rig)
crownfire_test(netcode rig)
crownfire_test(seats rig)

# Client
crownfire_test(controls client_controls)
crownfire_test(legs client_render)
crownfire_test(renderer client_render)
if(CROWNFIRE_CLIENT)
    crownfire_test(devices client_sdl)
endif()

# Server and tools
crownfire_test(address client_net)
crownfire_test(pace)
crownfire_test(room_counter ops)
crownfire_test(slot server_net)
crownfire_test(status_query proto)

# Storage
pkg_check_modules(SQLITE REQUIRED IMPORTED_TARGET sqlite3)
pkg_check_modules(LIBPQ REQUIRED IMPORTED_TARGET libpq)
add_library(databases STATIC ../support/postgres.c ../support/scratch.c)
target_link_libraries(databases PUBLIC shared PkgConfig::CMOCKA PRIVATE PkgConfig::LIBPQ PkgConfig::SQLITE)
crownfire_test(ledger store databases)
crownfire_test(spool store databases)
add_library(vault STATIC ../support/vault.c)
target_compile_definitions(vault PRIVATE SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_link_libraries(vault PUBLIC databases rig store)
crownfire_test(store vault)
