apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
nameSuffix: -market
labels:
  - pairs: {app.kubernetes.io/instance: market}
    includeSelectors: true
resources: [../../../base]
configMapGenerator:
  - name: hearsay-settings
    behavior: merge
    literals:
      - HEARSAY_ZONE=market
      - HEARSAY_WORLD=caravan
      - HEARSAY_ADVERTISE=hearsay-market:7777
      - HEARSAY_ADVERTISE_URL=wss://market.example.com/ws
