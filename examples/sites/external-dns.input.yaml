apiVersion: cloudfront.fn.crossplane.io/v1alpha1
kind: Input
dns: {externalDNS: true}
