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
crownfire_test(address client_net)
crownfire_test(pace)
crownfire_test(slot server_net)
crownfire_test(status_query proto)
