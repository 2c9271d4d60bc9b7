apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
nameSuffix: -pass
labels:
  - pairs: {app.kubernetes.io/instance: pass}
    includeSelectors: true
resources: [../../../base]
configMapGenerator:
  - name: hearsay-settings
    behavior: merge
    literals:
      - HEARSAY_ZONE=pass
      - HEARSAY_WORLD=caravan/pass.yaml
      - HEARSAY_ADVERTISE=hearsay-pass:7777
      - HEARSAY_ADVERTISE_URL=wss://pass.example.com/ws
