apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: hearsay
resources: [../../base]
images:
  - {name: hearsay, newName: registry.example.com/hearsay, newTag: 0.1.0}
