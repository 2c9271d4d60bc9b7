# Apart from the overlays, so that `kubectl delete -k` cannot take the volumes and secrets with it.
apiVersion: v1
kind: Namespace
metadata:
  name: hearsay
  labels:
    pod-security.kubernetes.io/enforce: restricted
    pod-security.kubernetes.io/warn: restricted
