# An ordinary site. Its input sends the records through the account that has the zone.
apiVersion: cloudfront.fn.crossplane.io/v1alpha1
kind: Website
metadata: {name: blog, namespace: web}
spec:
  parameters:
    domain: blog.example.com
    zone: example.com
    bucket: {}
