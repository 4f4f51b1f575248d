# It names no zone, so its input hands the records to external-dns.
apiVersion: cloudfront.fn.crossplane.io/v1alpha1
kind: Website
metadata: {name: news, namespace: web}
spec:
  parameters:
    domain: news.example.com
    bucket: {}
