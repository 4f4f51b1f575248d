# A live distribution, only observed. Deployed lists what taking control would change.
apiVersion: cloudfront.fn.crossplane.io/v1alpha1
kind: Website
metadata: {name: legacy}
spec:
  parameters:
    distributionID: E1LEGACYEXAMPLE
    managementPolicies: [Observe]
    aliases: [old.example.com, www.old.example.com]
    certificateARN: arn:aws:acm:us-east-1:111122223333:certificate/00000000-0000-0000-0000-000000000001
    defaultRootObject: ""
    httpVersion: http2
    origins:
    - id: S3-example-com-old
      bucket: {name: example-com-old, access: None, domainName: example-com-old.s3.amazonaws.com}
    - {id: ELB-old, domainName: lb.example.com, protocolPolicy: match-viewer}
    defaultCacheBehavior:
      targetOriginID: S3-example-com-old
      viewerProtocolPolicy: allow-all
      compress: false
      minTTL: 0
      forwardedValues: {queryString: false, cookies: {forward: none}}
    cacheBehaviors:
    - {pathPattern: api/*, targetOriginID: ELB-old, originRequestPolicy: None}
