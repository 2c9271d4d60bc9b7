apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
nameSuffix: -harbour
labels:
  - pairs: {app.kubernetes.io/instance: harbour}
    includeSelectors: true
resources: [../../../base]
configMapGenerator:
  - name: hearsay-settings
    behavior: merge
    literals:
      - HEARSAY_ZONE=harbour
      - HEARSAY_WORLD=caravan/harbour.yaml
      - HEARSAY_ADVERTISE=hearsay-harbour:7777
      - HEARSAY_ADVERTISE_URL=wss://harbour.example.com/ws
