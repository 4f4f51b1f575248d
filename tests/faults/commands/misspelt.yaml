apiVersion: cloudfront.fn.crossplane.io/v1alpha1
kind: Website
metadata: {name: shop, namespace: web}
spec:
  parameters:
    bucket: {}
    webAclId: arn:aws:wafv2:us-east-1:111122223333:global/webacl/base/1
