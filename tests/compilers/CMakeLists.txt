# The pinned world hashes, under each compiler at each end of its optimiser.
add_library(determinism STATIC ../unit/determinism_test.c)
target_link_libraries(determinism PRIVATE world_fixture)
foreach(library determinism world_fixture level_fixture content json shared)
    list(APPEND libraries $<TARGET_FILE:${library}>)
endforeach()
list(APPEND libraries ${CMOCKA_LDFLAGS} ${CJSON_LDFLAGS} ${PNG_LDFLAGS} ${UTF8PROC_LDFLAGS} -lm)

foreach(compiler gcc clang)
    foreach(level O0 O2)
        set(name the_world_hash_is_the_same_under_${compiler}_${level})
        add_test(NAME ${name}
                 COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/same-hash ${compiler} ${level} ${libraries})
        set_tests_properties(${name} PROPERTIES LABELS compilers SKIP_RETURN_CODE 77)
    endforeach()
endforeach()
