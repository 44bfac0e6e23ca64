# Run by CPack. Only the package has this file: `cmake --install` would overwrite a host's own.
set(root ${CPACK_TEMPORARY_DIRECTORY}/server)
file(INSTALL ${root}/usr/share/crownfire/crownfire-server.default
     DESTINATION ${root}/etc/default RENAME crownfire-server)
