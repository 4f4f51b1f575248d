# Next.js on Lambda. Only this distribution can call the function URL, and the static files come from a bucket.
apiVersion: cloudfront.fn.crossplane.io/v1alpha1
kind: Website
metadata: {name: app, namespace: web}
spec:
  parameters:
    domain: app.example.com
    zone: example.com
    bucket: {}
    origins:
    - id: server
      domainName: https://abcdefghijklmnopqrstuvwxyz012345.lambda-url.eu-west-1.on.aws/
      lambdaFunction: next-server
    defaultCacheBehavior:
      targetOriginID: server
      # A POST or PUT needs its body's SHA-256 in x-amz-content-sha256. The client has to send that.
      allowedMethods: [DELETE, GET, HEAD, OPTIONS, PATCH, POST, PUT]
      cacheKey:
        headers: [rsc, next-router-prefetch, next-router-state-tree, next-url]
        query: ["*"]
      defaultTTL: 0
    cacheBehaviors:
    - {pathPattern: /_next/static/*, targetOriginID: s3Origin}
