# A namespaced Website can compose only namespaced kinds, which these two providers have.
---
apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata:
  name: websites.aws.m.upbound.io
  labels: {provider: aws.m.upbound.io}
spec:
  compositeTypeRef: {apiVersion: cloudfront.fn.crossplane.io/v1alpha1, kind: Website}
  mode: Pipeline
  pipeline:
  - step: website
    functionRef: {name: acme-function-cloudfront}
    input:
      apiVersion: cloudfront.fn.crossplane.io/v1alpha1
      kind: Input
      provider: aws.m.upbound.io
      environmentConfig: cloudfront
---
apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata:
  name: websites.services.k8s.aws
  labels: {provider: services.k8s.aws}
spec:
  compositeTypeRef: {apiVersion: cloudfront.fn.crossplane.io/v1alpha1, kind: Website}
  mode: Pipeline
  pipeline:
  - step: website
    functionRef: {name: acme-function-cloudfront}
    input:
      apiVersion: cloudfront.fn.crossplane.io/v1alpha1
      kind: Input
      provider: services.k8s.aws
      environmentConfig: cloudfront
