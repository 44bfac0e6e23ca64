# docs/fleet.md says how to use the files in this folder.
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
        release: "0.1.0" # tells an upgrade's old servers from its new ones
    spec:
      ports:
        - {name: game, portPolicy: Dynamic, protocol: UDP, containerPort: 8448}
      health: {initialDelaySeconds: 10, periodSeconds: 5, failureThreshold: 3}
      counters:
        rooms: {count: 0, capacity: 125} # of 8 seats each, which makes CROWNFIRE_MAX_CLIENTS
      eviction:
        safe: Always # the server drains on SIGTERM
      template:
        metadata:
          labels: {app: crownfire}
          annotations:
            prometheus.io/scrape: "true"
            prometheus.io/port: "8449"
        spec:
          terminationGracePeriodSeconds: 600 # CROWNFIRE_DRAIN_SECONDS, and time to save
          # The Services would otherwise set CROWNFIRE_PORT and CROWNFIRE_WEB_PORT to their addresses.
          enableServiceLinks: false
          containers:
            - name: server
              image: crownfire:0.1.0 # with your registry's name in front
              envFrom:
                - configMapRef: {name: crownfire}
              env:
                - {name: CROWNFIRE_MAX_CLIENTS, value: "1000"}
                - {name: CROWNFIRE_DRAIN_SECONDS, value: "540"}
                - {name: CROWNFIRE_SAVE_SECONDS, value: "5"}
                - {name: CROWNFIRE_LOG_FORMAT, value: json}
                - name: CROWNFIRE_DATABASE
                  valueFrom:
                    secretKeyRef: {name: crownfire, key: database}
                - name: CROWNFIRE_RELAY_ADDRESS # browsers are relayed from pod to pod
                  valueFrom:
                    fieldRef: {fieldPath: status.podIP}
              readinessProbe: # takes a hung server out of the Services
                httpGet: {path: /healthz, port: 8449}
                periodSeconds: 2
                failureThreshold: 2
              lifecycle:
                preStop: # lets the Services forget it before its players dial again
                  exec: {command: [sleep, "3"]}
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
