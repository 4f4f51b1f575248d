# Two existing buckets behind an origin group. Status gives the statement to add to each.
apiVersion: cloudfront.fn.crossplane.io/v1alpha1
kind: Website
metadata: {name: assets, namespace: web}
spec:
  parameters:
    domain: assets.example.com
    zone: example.com
    bucket: {name: example-com-assets-east, region: us-east-1, connectionAttempts: 1, connectionTimeout: 3}
    origins:
    - id: replica
      bucket: {name: example-com-assets-west, region: us-west-2}
    originGroups:
    - {id: both, primary: s3Origin, fallback: replica}
    cacheBehaviors:
    - {pathPattern: /media/*, targetOriginID: both}
