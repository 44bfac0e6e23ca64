# Run by CPack. Only the package has this file: `cmake --install` would overwrite a host's own.
set(root ${CPACK_TEMPORARY_DIRECTORY}/server)
configure_file(${root}/usr/share/crownfire/crownfire-server.default
               ${root}/etc/default/crownfire-server COPYONLY)
