# A name that only redirects needs no origin.
apiVersion: cloudfront.fn.crossplane.io/v1alpha1
kind: Website
metadata: {name: old-name, namespace: web}
spec:
  parameters:
    domain: old.example.com
    zone: example.com
    redirects:
    - {from: /contact.php, to: "https://www.example.com/contact/"}
    - {from: /*, to: "https://www.example.com/*"}
