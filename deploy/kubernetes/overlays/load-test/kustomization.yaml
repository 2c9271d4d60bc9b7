# A shard of its own, with no public address, and a Job that plays 1,000 bots against it.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: hearsay
nameSuffix: -load-test
labels:
  - pairs: {app.kubernetes.io/instance: load-test}
    includeSelectors: true
resources: [../../base, job.yaml]
configMapGenerator:
  - name: hearsay-settings
    behavior: merge
    literals: [HEARSAY_WORLD=wilds]
patches:
  - patch: |
      $patch: delete
      apiVersion: v1
      kind: Service
      metadata: {name: hearsay-public}
  - patch: |
      apiVersion: apps/v1
      kind: StatefulSet
      metadata: {name: hearsay}
      spec:
        persistentVolumeClaimRetentionPolicy: {whenDeleted: Delete}
images:
  - {name: hearsay, newName: registry.example.com/hearsay, newTag: 0.1.0}
