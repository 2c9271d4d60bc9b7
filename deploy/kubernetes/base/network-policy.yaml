# Anyone may reach the proxy. Only pods labelled as clients, and Prometheus, may go around it. A shard calls nobody.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: hearsay
spec:
  podSelector:
    matchLabels: {app.kubernetes.io/name: hearsay}
  policyTypes: [Ingress, Egress]
  ingress:
    - ports: [{port: 7443}, {port: 8443}]
    - from:
        - podSelector:
            matchExpressions: [{key: hearsay-client, operator: Exists}]
      ports: [{port: 7777}, {port: 7780}]
    - from:
        - namespaceSelector:
            matchLabels: {kubernetes.io/metadata.name: monitoring}
      ports: [{port: 7780}]
