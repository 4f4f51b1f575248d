# The records go, then the distribution is disabled. Once it is Ready, deleting it leaves nothing behind.
apiVersion: cloudfront.fn.crossplane.io/v1alpha1
kind: Website
metadata: {name: preview-412}
spec:
  parameters:
    domain: pr-412.example.com
    zone: example.com
    enabled: false
    bucket: {deletionPolicy: Delete}
