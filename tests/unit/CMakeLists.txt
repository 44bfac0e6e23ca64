# shared and proto

# Simulation

# Content

# Rooms and netcode

# Client

# Server and tools
