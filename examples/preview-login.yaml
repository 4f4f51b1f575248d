# The login of sites/password-preview.yaml. Without the label, no Website can read it.
apiVersion: v1
kind: Secret
metadata:
  name: preview-login
  namespace: web
  labels:
    cloudfront.fn.crossplane.io/readable: "true"
stringData:
  username: reviewer
  password: replace-this-with-a-long-random-one
