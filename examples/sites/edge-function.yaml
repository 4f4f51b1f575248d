# A function of your own is created, published, and attached only once it is live.
apiVersion: cloudfront.fn.crossplane.io/v1alpha1
kind: Website
metadata: {name: preview, namespace: web}
spec:
  parameters:
    domain: preview.example.com
    zone: example.com
    bucket: {}
    tags: {Team: web}
    functions:
    - name: no-index
      code: |
        function handler(event) {
          event.response.headers['x-robots-tag'] = { value: 'noindex' };
          return event.response;
        }
    allCacheBehaviors:
      responseHeadersPolicy: SecurityHeadersPolicy
      functionAssociations:
      - {eventType: viewer-response, function: no-index}
