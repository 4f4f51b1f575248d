apiVersion: cloudfront.fn.crossplane.io/v1alpha1
kind: Website
metadata: {name: shop, namespace: web}
spec:
  parameters:
    domain: shop.example.com
    zone: Z0123456789ABCDEFGHIJ
    bucket: {path: /web}
    loadBalancer: {endpoint: shop-123.us-west-2.elb.amazonaws.com}
    cacheBehaviors: [{pathPattern: /images/*, targetOriginID: s3Origin}]
