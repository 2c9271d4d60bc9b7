apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: every-zone
spec:
  template:
    spec:
      containers:
        - name: shard
          env:
            - {name: HEARSAY_NATS, value: "nats://nats-0.nats:4222,nats://nats-1.nats:4222,nats://nats-2.nats:4222"}
            - {name: HEARSAY_NATS_REPLICAS, value: "3"}
            - {name: HEARSAY_NATS_USER, value: hearsay}
            - name: HEARSAY_NATS_PASSWORD
              valueFrom:
                secretKeyRef: {name: hearsay-nats, key: password}
