# Keeps two empty servers ready. One that has had no room for a while counts as empty again.
apiVersion: autoscaling.agones.dev/v1
kind: FleetAutoscaler
metadata:
  name: crownfire
spec:
  fleetName: crownfire
  policy:
    type: Buffer
    buffer: {bufferSize: 2, minReplicas: 2, maxReplicas: 100}
  sync:
    type: FixedInterval
    fixedInterval: {seconds: 10}
