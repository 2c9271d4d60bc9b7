# Lets the Kubernetes base use the same file as Compose.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
configMapGenerator:
  - name: hearsay-proxy
    files: [haproxy.cfg]
