add_test(NAME an_installation_plays_wherever_it_is_moved
         COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/play-installed ${PROJECT_BINARY_DIR})
set_tests_properties(an_installation_plays_wherever_it_is_moved PROPERTIES LABELS install)
