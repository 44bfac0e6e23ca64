# A program from NAME_bench.c, which prints its figures as JSON lines. No test runs it.
function(crownfire_bench name)
    add_executable(${name}_bench ${name}_bench.c)
    target_link_libraries(${name}_bench PRIVATE ${ARGN})
    target_compile_definitions(${name}_bench PRIVATE SOURCE_DIR="${PROJECT_SOURCE_DIR}")
    set_target_properties(${name}_bench PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bench)
endfunction()

crownfire_bench(bullets venue)
crownfire_bench(campaign venue)
crownfire_bench(level content)
crownfire_bench(sim content)
crownfire_bench(restore vault)
