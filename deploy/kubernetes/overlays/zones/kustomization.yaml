# The three zones of the example `caravan`, and their broker. Beside the base's secrets it needs hearsay-nats.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: hearsay
resources: [market, pass, harbour, nats.yaml, network-policies.yaml]
patches:
  - target: {kind: StatefulSet, name: hearsay.*}
    path: join-broker.yaml
images:
  - {name: hearsay, newName: registry.example.com/hearsay, newTag: 0.1.0}
