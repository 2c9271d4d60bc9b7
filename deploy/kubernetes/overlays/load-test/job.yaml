# Each pod prints its figures as JSON, and fails if a bot was turned away, was dropped or saw a wrong view.
apiVersion: batch/v1
kind: Job
metadata:
  name: bots
spec:
  completions: 4
  parallelism: 4
  backoffLimit: 0
  activeDeadlineSeconds: 1800
  template:
    metadata:
      labels: {app.kubernetes.io/name: hearsay-bots, hearsay-client: "true"}
    spec:
      restartPolicy: Never
      automountServiceAccountToken: false
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        runAsUser: 10001
        runAsGroup: 10001
        fsGroup: 10001
        seccompProfile: {type: RuntimeDefault}
      initContainers:
        - name: wait-for-the-shard
          image: hearsay
          command: [sh, -c, "until hearsay health --ready --http hearsay-load-test:7780; do sleep 2; done"]
          resources: &resources
            requests: {cpu: 500m, memory: 512Mi}
            limits: {memory: 512Mi}
          securityContext: &locked-down
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
      containers:
        - name: bots
          image: hearsay
          args: [bots, --connect, "hearsay-load-test:7777", --count, "250", --duration, 5min, --json]
          env:
            - {name: HEARSAY_SECRET_FILE, value: /run/secrets/login/secret}
            - name: HEARSAY_AUDIENCE
              valueFrom:
                configMapKeyRef: {name: hearsay-settings, key: HEARSAY_AUDIENCE}
            # Every pod's process has the same id, and bots of one name would take over each other's avatars.
            - name: HEARSAY_NAME
              valueFrom:
                fieldRef: {fieldPath: metadata.name}
          resources: *resources
          securityContext: *locked-down
          volumeMounts:
            - {name: login, mountPath: /run/secrets/login, readOnly: true}
      volumes:
        - name: login
          secret: {secretName: hearsay-login, defaultMode: 0440}
