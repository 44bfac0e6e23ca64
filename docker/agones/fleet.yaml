# docs/fleet.md says how to use these three files.
apiVersion: agones.dev/v1
kind: Fleet
metadata:
  name: crownfire
spec:
  replicas: 2
  scheduling: Packed
  template:
    metadata:
      labels:
        release: "0.1.0" # allocations ask for this, so that an earlier release's servers run empty
    spec:
      ports:
        - {name: game, portPolicy: Dynamic, protocol: TCPUDP, containerPort: 8448}
      health: {initialDelaySeconds: 10, periodSeconds: 5, failureThreshold: 3}
      counters:
        rooms: {count: 0, capacity: 125} # of 8 seats each, which makes CROWNFIRE_MAX_CLIENTS
      eviction:
        safe: Always # the server drains on SIGTERM
      template:
        metadata:
          annotations:
            prometheus.io/scrape: "true"
            prometheus.io/port: "8449"
        spec:
          terminationGracePeriodSeconds: 600 # CROWNFIRE_DRAIN_SECONDS, and time to save
          # A Service named crownfire would otherwise set CROWNFIRE_PORT to its own address.
          enableServiceLinks: false
          containers:
            - name: server
              image: crownfire:0.1.0 # with your registry's name in front
              env:
                - {name: CROWNFIRE_MAX_CLIENTS, value: "1000"}
                - {name: CROWNFIRE_DRAIN_SECONDS, value: "540"}
                - {name: CROWNFIRE_LOG_FORMAT, value: json}
                - name: CROWNFIRE_DATABASE
                  valueFrom:
                    secretKeyRef: {name: crownfire, key: database}
              resources:
                # No limit on CPU: throttling would stall ticks.
                requests: {cpu: "1", memory: 256Mi}
                limits: {memory: 1Gi}
              securityContext:
                runAsNonRoot: true
                readOnlyRootFilesystem: true
                allowPrivilegeEscalation: false
                capabilities: {drop: [ALL]}
              volumeMounts:
                - {name: data, mountPath: /data}
          volumes:
            - {name: data, emptyDir: {}}
