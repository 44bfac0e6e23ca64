# Every build compiles these, so that they cannot rot. Only scripts/soak runs them.
add_executable(crowd_soak crowd_soak.c visitor.c)
target_link_libraries(crowd_soak PRIVATE web websocket_client)

add_executable(kill_soak kill_soak.c victims.c)
target_link_libraries(kill_soak PRIVATE short_runs)

add_executable(week_soak week_soak.c)
target_link_libraries(week_soak PRIVATE rig PkgConfig::CMOCKA)
target_compile_definitions(week_soak PRIVATE SOURCE_DIR="${PROJECT_SOURCE_DIR}")

set_target_properties(crowd_soak kill_soak week_soak PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
