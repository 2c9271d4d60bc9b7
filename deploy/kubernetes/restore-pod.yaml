# Holds a stopped shard's volume for an hour, so that `saved-world import` can be run on it.
apiVersion: v1
kind: Pod
metadata:
  name: hearsay-restore
  namespace: hearsay
spec:
  restartPolicy: Never
  terminationGracePeriodSeconds: 1
  automountServiceAccountToken: false
  enableServiceLinks: false
  securityContext:
    runAsNonRoot: true
    runAsUser: 10001
    runAsGroup: 10001
    fsGroup: 10001
    seccompProfile: {type: RuntimeDefault}
  containers:
    - name: restore
      image: registry.example.com/hearsay:0.1.0
      command: [sleep, 1h]
      securityContext:
        allowPrivilegeEscalation: false
        readOnlyRootFilesystem: true
        capabilities: {drop: [ALL]}
      volumeMounts:
        - {name: data, mountPath: /var/lib/hearsay}
  volumes:
    - name: data
      persistentVolumeClaim: {claimName: data-hearsay-0}
