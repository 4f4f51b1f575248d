# For the claim-based XRD. The function is installed by ../deploy/function.yaml.
---
apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata:
  name: xwebsites.aws.crossplane.io
  labels: {provider: aws.crossplane.io}
spec:
  compositeTypeRef: {apiVersion: cloudfront.fn.crossplane.io/v1alpha1, kind: XWebsite}
  mode: Pipeline
  pipeline:
  - step: website
    functionRef: {name: function-cloudfront}
    input:
      apiVersion: cloudfront.fn.crossplane.io/v1alpha1
      kind: Input
      provider: aws.crossplane.io
      environmentConfig: cloudfront
---
apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata:
  name: xwebsites.aws.upbound.io
  labels: {provider: aws.upbound.io}
spec:
  compositeTypeRef: {apiVersion: cloudfront.fn.crossplane.io/v1alpha1, kind: XWebsite}
  mode: Pipeline
  pipeline:
  - step: website
    functionRef: {name: function-cloudfront}
    input:
      apiVersion: cloudfront.fn.crossplane.io/v1alpha1
      kind: Input
      provider: aws.upbound.io
      environmentConfig: cloudfront
---
apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata:
  name: xwebsites.services.k8s.aws
  labels: {provider: services.k8s.aws}
spec:
  compositeTypeRef: {apiVersion: cloudfront.fn.crossplane.io/v1alpha1, kind: XWebsite}
  mode: Pipeline
  pipeline:
  - step: website
    functionRef: {name: function-cloudfront}
    input:
      apiVersion: cloudfront.fn.crossplane.io/v1alpha1
      kind: Input
      provider: services.k8s.aws
      environmentConfig: cloudfront
