# shared and proto

# Simulation

# Content

# Rooms and netcode
crownfire_test(netcode rig)

# Client
crownfire_test(controls client_controls)
crownfire_test(legs client_render)
crownfire_test(renderer client_render)

# Server and tools
