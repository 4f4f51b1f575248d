# Sites use the one named default. On EKS, prefer `source: PodIdentity` or `source: IRSA`, with no Secret.
apiVersion: aws.m.upbound.io/v1beta1
kind: ClusterProviderConfig
metadata: {name: default}
spec:
  credentials:
    source: Secret
    secretRef: {namespace: crossplane-system, name: aws-credentials, key: credentials}
