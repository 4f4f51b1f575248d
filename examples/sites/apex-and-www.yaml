# example.com answers with a 301 to www.example.com on every behavior, keeping path and query.
apiVersion: cloudfront.fn.crossplane.io/v1alpha1
kind: Website
metadata: {name: www, namespace: web}
spec:
  parameters:
    domain: www.example.com
    redirectFrom: [example.com]
    zone: example.com
    bucket: {}
    routing: DirectoryIndex
    loadBalancer: {endpoint: lb.example.com}
    defaultCacheBehavior: {targetOriginID: s3Origin}
    cacheBehaviors:
    - {pathPattern: /forms/*, targetOriginID: albOrigin}
