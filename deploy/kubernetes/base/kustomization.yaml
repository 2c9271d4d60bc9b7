# One shard behind TLS. It needs the secrets hearsay-login and hearsay-tls; docs/containers.md says how to make them.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - statefulset.yaml
  - services.yaml
  - network-policy.yaml
  - ../../proxy
configMapGenerator:
  # Any flag of `hearsay serve`, as its variable. A change restarts the pod.
  - name: hearsay-settings
    literals:
      - HEARSAY_WORLD=village
      - HEARSAY_LOG_FORMAT=json
      # The `aud` of your tokens, if they have one.
      - HEARSAY_AUDIENCE=
