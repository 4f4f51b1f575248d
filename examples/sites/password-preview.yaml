# Nothing is served until the Secret exists, and then only with its password. See ../preview-login.yaml.
apiVersion: cloudfront.fn.crossplane.io/v1alpha1
kind: Website
metadata: {name: next-release, namespace: web}
spec:
  parameters:
    domain: next.example.com
    zone: example.com
    bucket: {}
    routing: SinglePageApp
    basicAuth: {secretName: preview-login}
