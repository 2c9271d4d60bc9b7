apiVersion: 1
providers:
  - name: hearsay
    type: file
    options: {path: /etc/grafana/provisioning/dashboards}
