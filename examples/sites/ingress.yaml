# The origin's host and its secret come from the cluster. See ../ingress-origin.yaml.
apiVersion: cloudfront.fn.crossplane.io/v1alpha1
kind: Website
metadata: {name: store, namespace: web}
spec:
  parameters:
    domain: store.example.com
    zone: example.com
    loadBalancer:
      ingressName: store
      secretHeaders:
        X-Origin-Verify: {secretName: origin-verify, key: value}
