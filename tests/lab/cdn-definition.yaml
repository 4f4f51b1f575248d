# A team's own composite. It takes any parameters, or Distributions that are written by hand.
apiVersion: apiextensions.crossplane.io/v2
kind: CompositeResourceDefinition
metadata: {name: cdns.lab.example.com}
spec:
  group: lab.example.com
  names: {kind: Cdn, plural: cdns}
  scope: Cluster
  versions:
  - name: v1
    served: true
    referenceable: true
    schema:
      openAPIV3Schema:
        type: object
        properties:
          spec:
            type: object
            properties:
              parameters: &anything {type: object, x-kubernetes-preserve-unknown-fields: true}
              resources: *anything
          status:
            type: object
            properties:
              url: {type: string}
              distributionID: {type: string}
              distributionARN: {type: string}
              domainName: {type: string}
              certificateARN: {type: string}
              buckets: {type: array, items: *anything}
              dnsRecords: {type: array, items: *anything}
