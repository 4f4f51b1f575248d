apiVersion: cloudfront.fn.crossplane.io/v1alpha1
kind: Website
metadata: {name: shop, namespace: web}
spec:
  parameters:
    domain: shop.example.com
    zone: example.com
    bucket: {}
