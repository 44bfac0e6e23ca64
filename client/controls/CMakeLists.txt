add_library(client_controls STATIC
    aim.c
    controls.c
    crown.c
    shopping.c
    signal_picker.c
    swipe.c)
target_link_libraries(client_controls PUBLIC shared m)
