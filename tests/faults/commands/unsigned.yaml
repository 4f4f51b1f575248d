apiVersion: cloudfront.fn.crossplane.io/v1alpha1
kind: Website
metadata: {name: downloads, namespace: web}
spec:
  parameters:
    domain: dl.example.com
    zone: example.com
    bucket: {}
    cacheBehaviors:
    - {pathPattern: "*.zip", targetOriginID: s3Origin, compress: false, trustedKeyGroups: []}
    - pathPattern: /private/*
      targetOriginID: s3Origin
      trustedKeyGroups: [00000000-0000-0000-0000-00000000000a, 00000000-0000-0000-0000-00000000000b]
