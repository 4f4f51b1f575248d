apiVersion: cloudfront.fn.crossplane.io/v1alpha1
kind: Input
zones: {example.com: Z0123456789ABCDEFGHIJ}
dns:
  providerConfigRef: {name: dns}
