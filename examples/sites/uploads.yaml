# A job publishes to this site. See ../upload-job.yaml.
apiVersion: cloudfront.fn.crossplane.io/v1alpha1
kind: Website
metadata: {name: handbook, namespace: web}
spec:
  parameters:
    domain: handbook.example.com
    zone: example.com
    bucket:
      writers: ["arn:aws:iam::111122223333:role/publish-handbook"]
      versioning: true
      requireTLS: true
    outputs: {configMapName: handbook-site}
