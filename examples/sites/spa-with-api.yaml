# Deep links serve /index.html, a missing script is a 404, and /api keeps its own errors.
apiVersion: cloudfront.fn.crossplane.io/v1alpha1
kind: Website
metadata: {name: console, namespace: web}
spec:
  parameters:
    domain: console.example.com
    zone: example.com
    bucket: {}
    loadBalancer: {endpoint: lb.example.com}
    routing: SinglePageApp
    defaultCacheBehavior: {targetOriginID: s3Origin}
    cacheBehaviors:
    - {pathPattern: /api, targetOriginID: albOrigin}
    - {pathPattern: /api/*, targetOriginID: albOrigin}
    - {pathPattern: /assets/*, targetOriginID: s3Origin}
