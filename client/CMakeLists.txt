add_subdirectory(core)
add_subdirectory(net)
add_subdirectory(controls)
add_subdirectory(render)
