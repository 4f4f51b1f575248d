apiVersion: meta.pkg.crossplane.io/v1
kind: Function
metadata:
  name: function-cloudfront
  annotations:
    meta.crossplane.io/license: Apache-2.0
    meta.crossplane.io/description: Runs a website on CloudFront without churn.
    meta.crossplane.io/readme: |
      Expands a compact Website into a CloudFront Distribution, with its bucket, certificate, DNS
      records and CloudFront Functions, in the one form that its provider leaves alone.
spec:
  crossplane:
    version: ">=v1.18.0-0"
