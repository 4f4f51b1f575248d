# With fleet-logging.input.yaml: logs under team-b/status/, the tags of both, and no bucket.
apiVersion: cloudfront.fn.crossplane.io/v1alpha1
kind: Website
metadata: {name: status, namespace: team-b}
spec:
  parameters:
    domain: status.example.com
    zone: example.com
    loadBalancer: {endpoint: lb.example.com}
    tags: {CostCentre: "4711"}
