# A Lambda@Edge login guards /admin/*, so routing gives way there.
apiVersion: cloudfront.fn.crossplane.io/v1alpha1
kind: Website
metadata: {name: handbook, namespace: web}
spec:
  parameters:
    domain: handbook.example.com
    zone: example.com
    bucket: {}
    routing: DirectoryIndex
    cacheBehaviors:
    - pathPattern: /admin/*
      targetOriginID: s3Origin
      routing: None
      lambdaFunctionAssociations:
      - {eventType: viewer-request, lambdaFunctionARN: "arn:aws:lambda:us-east-1:111122223333:function:login:7"}
