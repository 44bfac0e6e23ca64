# For a matchmaker of your own: players need none. Finds a place for one new room, on a server in
# use if there is one, or else on an empty one.
apiVersion: allocation.agones.dev/v1
kind: GameServerAllocation
spec:
  scheduling: Packed
  selectors:
    - gameServerState: Allocated
      matchLabels: {agones.dev/fleet: crownfire, release: "0.1.0"}
      counters:
        rooms: {minAvailable: 1}
    - gameServerState: Ready
      matchLabels: {agones.dev/fleet: crownfire, release: "0.1.0"}
      counters:
        rooms: {minAvailable: 1}
  priorities:
    - {type: Counter, key: rooms, order: Ascending} # Packed chooses the node, and this the server
  counters:
    rooms: {action: Increment, amount: 1}
