# The page, the public API and browsers' WebSockets. It needs no sticky sessions.
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: crownfire
spec:
  tls:
    - {hosts: [play.example.org], secretName: crownfire-tls}
  rules:
    - host: play.example.org
      http:
        paths:
          - path: /
            pathType: Prefix
            backend:
              service: {name: crownfire-web, port: {name: web}}
