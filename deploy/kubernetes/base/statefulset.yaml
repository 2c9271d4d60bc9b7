apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: hearsay
spec:
  # A second replica would be a second, separate world.
  replicas: 1
  serviceName: hearsay
  # With the default policy, a pod that a bad edit keeps from starting is never replaced by the mended one.
  podManagementPolicy: Parallel
  # This cannot change once it is applied. It may match other shards' pods, since a StatefulSet also goes by their names.
  selector:
    matchLabels: {app.kubernetes.io/name: hearsay}
  template:
    metadata:
      # Services select by the instance, so each further shard in a namespace needs its own.
      labels: {app.kubernetes.io/name: hearsay, app.kubernetes.io/instance: shard}
      annotations: {kubectl.kubernetes.io/default-container: shard}
    spec:
      automountServiceAccountToken: false
      # These variables would start with HEARSAY_, as the server's settings do.
      enableServiceLinks: false
      terminationGracePeriodSeconds: 60
      securityContext:
        runAsNonRoot: true
        runAsUser: 10001
        runAsGroup: 10001
        fsGroup: 10001
        fsGroupChangePolicy: OnRootMismatch
        seccompProfile: {type: RuntimeDefault}
      containers:
        - name: shard
          image: hearsay
          env:
            - {name: HEARSAY_SECRET_FILE, value: /run/secrets/login/secret}
          envFrom:
            - configMapRef: {name: hearsay-settings}
          ports:
            - {name: game, containerPort: 7777}
            - {name: http, containerPort: 7780}
          # /healthz passes while the world loads, however long that takes.
          startupProbe:
            httpGet: {path: /healthz, port: http}
            periodSeconds: 2
            failureThreshold: 60
          livenessProbe:
            httpGet: {path: /healthz, port: http}
            periodSeconds: 10
            timeoutSeconds: 3
          readinessProbe:
            httpGet: {path: /readyz, port: http}
            periodSeconds: 2
            timeoutSeconds: 2
          # The thread count follows the CPU limit, so keep it whole.
          resources:
            requests: {cpu: "2", memory: 2Gi}
            limits: {cpu: "2", memory: 2Gi}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: data, mountPath: /var/lib/hearsay}
            - {name: login, mountPath: /run/secrets/login, readOnly: true}
        - name: proxy
          image: haproxy:2.6-alpine
          env:
            - name: PROXY_THREADS
              valueFrom:
                resourceFieldRef: {resource: limits.cpu}
          ports:
            - {name: game-tls, containerPort: 7443}
            - {name: https, containerPort: 8443}
          readinessProbe:
            tcpSocket: {port: https}
            periodSeconds: 5
          resources:
            requests: {cpu: "1", memory: 1Gi}
            limits: {cpu: "1", memory: 1Gi}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: proxy, mountPath: /usr/local/etc/haproxy, readOnly: true}
            - {name: tls, mountPath: /run/secrets, readOnly: true}
      volumes:
        - name: login
          secret: {secretName: hearsay-login, defaultMode: 0440}
        - name: tls
          secret: {secretName: hearsay-tls, defaultMode: 0440}
        - name: proxy
          configMap: {name: hearsay-proxy}
  volumeClaimTemplates:
    - metadata: {name: data}
      spec:
        accessModes: [ReadWriteOnce]
        resources:
          requests: {storage: 10Gi}
