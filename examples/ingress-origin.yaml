# What sites/ingress.yaml reads. Without the label, no Website can read the Secret.
apiVersion: v1
kind: Secret
metadata:
  name: origin-verify
  namespace: web
  labels:
    cloudfront.fn.crossplane.io/readable: "true"
stringData:
  value: replace-this-with-a-long-random-one
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: {name: store, namespace: web}
spec:
  ingressClassName: alb
  defaultBackend:
    service: {name: store, port: {number: 80}}
# The Ingress controller writes this. It stands here for `render --required-resources`.
status:
  loadBalancer:
    ingress:
    - hostname: k8s-web-store-0123456789.us-east-1.elb.amazonaws.com
