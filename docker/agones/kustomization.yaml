# kubectl apply -k docker/agones, after putting your names here and in ingress.yaml.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources: [fleet.yaml, autoscaler.yaml, service.yaml, ingress.yaml]
configMapGenerator:
  - name: crownfire
    options: {disableNameSuffixHash: true}
    literals:
      - CROWNFIRE_FLEET_ADDRESS=game.example.org # leads to the Service crownfire
      - CROWNFIRE_PUBLIC_URL=https://play.example.org/
      - CROWNFIRE_TRUSTED_PROXY=10.244.0.0/16 # where the Ingress controller's requests come from
