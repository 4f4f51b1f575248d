# The load balancer serves the site uncached, and a private bucket serves /images/* from /web.
apiVersion: cloudfront.fn.crossplane.io/v1alpha1
kind: Website
metadata: {name: shop}
spec:
  parameters:
    domain: app.example.com
    zone: example.com
    bucket: {path: /web}
    loadBalancer: {endpoint: lb.example.com}
    cacheBehaviors:
    - {pathPattern: /images/*, targetOriginID: s3Origin}
