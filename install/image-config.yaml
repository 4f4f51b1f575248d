# Only for a private registry. A package's own pull secrets do not reach its dependencies, and this does.
apiVersion: pkg.crossplane.io/v1beta1
kind: ImageConfig
metadata: {name: function-cloudfront}
spec:
  matchImages:
  - {type: Prefix, prefix: registry.example.com/acme/}
  registry:
    authentication:
      pullSecretRef: {name: function-cloudfront-registry}
