# What `cmake --install` lays out. Each component becomes one Debian package.
find_program(HELP2MAN help2man)

function(install_program name component)
    install(TARGETS ${name} COMPONENT ${component})
    if(HELP2MAN AND NOT CROWNFIRE_SANITIZE)
        set(pages ${CMAKE_CURRENT_BINARY_DIR}/manuals/${name})
        add_custom_command(OUTPUT ${pages}/${name}.1.gz
            COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/write-manuals $<TARGET_FILE:${name}> ${pages}
            DEPENDS ${name} write-manuals manuals/${name}.h2m)
        add_custom_target(${name}-manuals ALL DEPENDS ${pages}/${name}.1.gz)
        install(DIRECTORY ${pages}/ DESTINATION share/man/man1 COMPONENT ${component})
    endif()
endfunction()

function(install_desktop_program name component)
    install_program(${name} ${component})
    install(FILES ${name}.desktop DESTINATION share/applications COMPONENT ${component})
    install(FILES ${PROJECT_SOURCE_DIR}/server/ops/page/icon.svg RENAME ${name}.svg
            DESTINATION share/icons/hicolor/scalable/apps COMPONENT ${component})
endfunction()

if(CROWNFIRE_SERVER)
    install_program(crownfire-server server)
    install_program(crownfire-tool server)
    install(DIRECTORY ${PROJECT_SOURCE_DIR}/levels DESTINATION share/crownfire COMPONENT server)
    install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs/ DESTINATION share/doc/crownfire-server
            COMPONENT server OPTIONAL)
    install(FILES crownfire-server.default DESTINATION share/crownfire COMPONENT server)
    install(FILES crownfire-server.service DESTINATION lib/systemd/system COMPONENT server)
    install(FILES crownfire-server.service RENAME crownfire-server@.service
            DESTINATION lib/systemd/system COMPONENT server)
    install(FILES crownfire-server-instance.conf RENAME instance.conf
            DESTINATION lib/systemd/system/crownfire-server@.service.d COMPONENT server)
    install(DIRECTORY ${PROJECT_SOURCE_DIR}/docker/monitoring DESTINATION share/crownfire
            COMPONENT server OPTIONAL PATTERN *_test.yaml EXCLUDE)
endif()
if(CROWNFIRE_CLIENT)
    install_desktop_program(crownfire client)
    install(FILES ${PROJECT_SOURCE_DIR}/docs/playing.md DESTINATION share/doc/crownfire
            COMPONENT client)
endif()
if(CROWNFIRE_EDITOR)
    install_desktop_program(crownfire-editor editor)
endif()

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR}/packages)
set(CPACK_PACKAGE_CONTACT "The Crownfire project")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "co-op shoot 'em up on an 84x48 grid")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION games)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)

set(CPACK_DEBIAN_SERVER_PACKAGE_NAME crownfire-server)
set(CPACK_DEBIAN_SERVER_DESCRIPTION "The server, the levels, and a tool for hosts and authors.")
# These two are loaded on demand, so dpkg-shlibdeps does not see them.
set(CPACK_DEBIAN_SERVER_PACKAGE_DEPENDS "libcurl4, libpq5")
set(CPACK_DEBIAN_SERVER_PACKAGE_CONTROL_EXTRA
    ${CMAKE_CURRENT_SOURCE_DIR}/debian/postinst ${CMAKE_CURRENT_SOURCE_DIR}/debian/prerm
    ${CMAKE_CURRENT_SOURCE_DIR}/debian/conffiles)
set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_SOURCE_DIR}/debian/add-defaults.cmake)

set(CPACK_DEBIAN_CLIENT_PACKAGE_NAME crownfire)
set(CPACK_DEBIAN_CLIENT_DESCRIPTION "The game. With crownfire-server it can host its own games.")
set(CPACK_DEBIAN_CLIENT_PACKAGE_RECOMMENDS crownfire-server)
set(CPACK_DEBIAN_CLIENT_PACKAGE_SUGGESTS "fonts-noto-core, fonts-noto-cjk")

set(CPACK_DEBIAN_EDITOR_PACKAGE_NAME crownfire-editor)
set(CPACK_DEBIAN_EDITOR_DESCRIPTION "The level editor.")
# The server brings the content, and librsvg draws the toolbar's icons.
set(CPACK_DEBIAN_EDITOR_PACKAGE_DEPENDS "crownfire-server (= ${PROJECT_VERSION}), librsvg2-common")
set(CPACK_DEBIAN_EDITOR_PACKAGE_RECOMMENDS crownfire)

include(CPack)
