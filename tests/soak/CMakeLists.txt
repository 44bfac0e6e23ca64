# Every build compiles these, so that they cannot rot. Only scripts/soak runs them.
add_executable(crowd_soak crowd_soak.c visitor.c)
target_link_libraries(crowd_soak PRIVATE web)
set_target_properties(crowd_soak PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
