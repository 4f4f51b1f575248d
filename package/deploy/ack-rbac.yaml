# Lets Crossplane compose ACK's kinds. Its own providers grant this by themselves.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: function-cloudfront:ack
  labels:
    rbac.crossplane.io/aggregate-to-crossplane: "true"
rules:
- apiGroups: [cloudfront.services.k8s.aws]
  resources: [cachepolicies, distributions, functions, originaccesscontrols, responseheaderspolicies, vpcorigins]
  verbs: [get, list, watch, create, update, patch, delete]
- apiGroups: [s3.services.k8s.aws]
  resources: [buckets]
  verbs: [get, list, watch, create, update, patch, delete]
- apiGroups: [acm.services.k8s.aws]
  resources: [certificates]
  verbs: [get, list, watch, create, update, patch, delete]
- apiGroups: [route53.services.k8s.aws]
  resources: [recordsets]
  verbs: [get, list, watch, create, update, patch, delete]
