# A single-page app with an API, a strict Content-Security-Policy, and CORS for a sister site.
apiVersion: cloudfront.fn.crossplane.io/v1alpha1
kind: Website
metadata: {name: portal, namespace: web}
spec:
  parameters:
    domain: portal.example.com
    zone: example.com
    bucket: {}
    loadBalancer: {endpoint: lb.example.com}
    routing: SinglePageApp
    allCacheBehaviors:
      responseHeadersPolicy: SecurityHeadersPolicy
      responseHeaders:
        Content-Security-Policy: default-src 'self'; object-src 'none'; base-uri 'none'; frame-ancestors 'none'
        Permissions-Policy: camera=(), geolocation=(), microphone=()
        X-Frame-Options: DENY
        X-Powered-By: ""
    defaultCacheBehavior: {targetOriginID: s3Origin}
    cacheBehaviors:
    - pathPattern: /api/*
      targetOriginID: albOrigin
      cors: {origins: ["https://www.example.com"], credentials: true, maxAge: 3600}
