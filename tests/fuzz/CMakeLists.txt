# Every build compiles the targets, so that none can rot. Only scripts/fuzz links and runs them.
add_library(fuzz_harness STATIC harness.c)
target_compile_definitions(fuzz_harness PUBLIC LEVELS_DIR="${PROJECT_SOURCE_DIR}/levels")
target_link_libraries(fuzz_harness PUBLIC rig client_controls client_render PkgConfig::CJSON)

function(crownfire_fuzzer name)
    if(CROWNFIRE_SANITIZE MATCHES fuzzer-no-link)
        add_executable(${name}_fuzz ${name}_fuzz.c ${ARGN})
        target_link_options(${name}_fuzz PRIVATE -fsanitize=fuzzer)
    else()
        add_library(${name}_fuzz OBJECT ${name}_fuzz.c ${ARGN})
    endif()
    target_link_libraries(${name}_fuzz PRIVATE fuzz_harness)
endfunction()

crownfire_fuzzer(client)
crownfire_fuzzer(level json_mutator.c)
crownfire_fuzzer(replay)
crownfire_fuzzer(server)

add_executable(fuzz_seeds seeds.c)
target_link_libraries(fuzz_seeds PRIVATE fuzz_harness)
set_target_properties(fuzz_seeds PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
