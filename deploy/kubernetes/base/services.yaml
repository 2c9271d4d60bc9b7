# For hosts, bots and Prometheus, without TLS. A shard that is not ready is listed too, so that its metrics say why.
apiVersion: v1
kind: Service
metadata:
  name: hearsay
spec:
  clusterIP: None
  publishNotReadyAddresses: true
  selector: {app.kubernetes.io/name: hearsay, app.kubernetes.io/instance: shard}
  ports:
    - {name: game, port: 7777, targetPort: game}
    - {name: http, port: 7780, targetPort: http}
---
# For players.
apiVersion: v1
kind: Service
metadata:
  name: hearsay-public
spec:
  type: LoadBalancer
  # Keeps players' addresses for the proxy's log, and saves a hop.
  externalTrafficPolicy: Local
  selector: {app.kubernetes.io/name: hearsay, app.kubernetes.io/instance: shard}
  ports:
    - {name: game-tls, port: 7443, targetPort: game-tls}
    - {name: https, port: 443, targetPort: https}
