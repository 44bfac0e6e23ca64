# The fleet's one address. Any server answers, and sends the player on to the one with their room.
apiVersion: v1
kind: Service
metadata:
  name: crownfire
spec:
  type: LoadBalancer
  externalTrafficPolicy: Local # keeps players' own addresses, for bans and limits
  selector: {app: crownfire}
  ports:
    - {name: game, protocol: UDP, port: 8448}
---
# For the Ingress.
apiVersion: v1
kind: Service
metadata:
  name: crownfire-web
spec:
  selector: {app: crownfire}
  ports:
    - {name: web, protocol: TCP, port: 80, targetPort: 8448}
