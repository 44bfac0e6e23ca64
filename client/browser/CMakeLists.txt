# The client as WebAssembly. This is a project of its own, because it has another compiler:
# web/CMakeLists.txt configures and builds it.
cmake_minimum_required(VERSION 3.21)
project(crownfire_browser LANGUAGES C)

set(CMAKE_C_STANDARD 17)
get_filename_component(root ${PROJECT_SOURCE_DIR}/../.. ABSOLUTE)
add_compile_options(-Os)
add_compile_definitions(_GNU_SOURCE=)

set(sodium ${LIBRARY_SOURCES}/libsodium/src/libsodium)
file(GLOB_RECURSE sodium_sources ${sodium}/*.c)
# Objects, because an archive of WebAssembly would need LLVM's own ar.
add_library(libraries OBJECT
    ${sodium_sources} ${LIBRARY_SOURCES}/cjson/cJSON.c ${LIBRARY_SOURCES}/utf8proc/utf8proc.c)
configure_file(${LIBRARY_SOURCES}/libsodium/builds/msvc/version.h sodium/version.h COPYONLY)
target_include_directories(libraries SYSTEM
    PUBLIC ${sodium}/include ${sodium}/include/sodium ${PROJECT_BINARY_DIR}
           ${LIBRARY_SOURCES}/cjson ${LIBRARY_SOURCES}/utf8proc
    PRIVATE ${PROJECT_BINARY_DIR}/sodium)
target_compile_definitions(libraries PRIVATE CONFIGURED=1 NATIVE_LITTLE_ENDIAN=1 _WASI_EMULATED_SIGNAL)
target_compile_options(libraries PRIVATE -w -O2)

add_compile_options(-Wall -Wextra -Wconversion -Wshadow -Wstrict-prototypes -Wmissing-prototypes)

# All of the client, but for the folders that call the system and the files that this folder has
# its own versions of. The linker takes only what is used.
file(GLOB own_sources CONFIGURE_DEPENDS *.c)
file(GLOB_RECURSE shared_sources CONFIGURE_DEPENDS
    ${root}/shared/*.c ${root}/proto/*.c ${root}/client/*.c)
list(FILTER shared_sources EXCLUDE REGEX "/client/(browser|net|platform|sdl)/[^/]*$")
foreach(replaced
        shared/files.c
        client/screens/destination.c
        client/screens/home.c
        client/screens/invite.c
        client/screens/pause_menu.c
        client/screens/prompts.c
        client/screens/replay.c
        client/screens/replay_list.c
        client/screens/room_menu.c
        shared/places.c)
    list(REMOVE_ITEM shared_sources ${root}/${replaced})
endforeach()
add_library(client OBJECT ${shared_sources} ${root}/client/platform/calendar.c)
target_include_directories(client PUBLIC ${root})
target_compile_definitions(client PUBLIC CROWNFIRE_VERSION="${CROWNFIRE_VERSION}")
target_link_libraries(client PUBLIC libraries)

add_executable(play ${own_sources})
set_target_properties(play PROPERTIES SUFFIX .wasm)
target_link_libraries(play PRIVATE client libraries)
if(CROWNFIRE_WERROR)
    target_compile_options(play PRIVATE -Werror) # the native build does this for the rest
endif()
# With the stack first, running out of it traps, and overwrites nothing.
target_link_options(play PRIVATE -mexec-model=reactor -Wl,--strip-all,--stack-first
    -Wl,-z,stack-size=1048576 -Wl,--export=malloc,--export=free)
