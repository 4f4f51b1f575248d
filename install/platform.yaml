# What holds for every Website of the cluster. Put in your own Route 53 zones.
apiVersion: apiextensions.crossplane.io/v1beta1
kind: EnvironmentConfig
metadata: {name: cloudfront}
data:
  cloudfront:
    zones: {example.com: Z0123456789ABCDEFGHIJ}
