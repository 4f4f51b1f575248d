# /guide/ serves its index, /guide redirects to /guide/, and a missing page is /404.html with status 404.
apiVersion: cloudfront.fn.crossplane.io/v1alpha1
kind: Website
metadata: {name: docs, namespace: web}
spec:
  parameters:
    domain: docs.example.com
    zone: example.com
    bucket: {}
    routing: DirectoryIndex
    customErrorResponses:
    - {errorCode: 404, responseCode: 404, responsePagePath: /404.html}
