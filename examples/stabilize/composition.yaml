# The first step's Distribution churns: its behavior is sparse. The last step is the whole cure.
apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata:
  name: xcdns.platform.example.com
spec:
  compositeTypeRef: {apiVersion: platform.example.com/v1, kind: XCdn}
  mode: Pipeline
  pipeline:
  - step: existing
    functionRef: {name: function-patch-and-transform}
    input:
      apiVersion: pt.fn.crossplane.io/v1beta1
      kind: Resources
      resources:
      - name: cdn
        base:
          apiVersion: cloudfront.aws.crossplane.io/v1alpha1
          kind: Distribution
          spec:
            forProvider:
              region: us-east-1
              distributionConfig:
                comment: Our site
                enabled: true
                origins:
                  items:
                  - id: files
                    domainName: example-com-files.s3.us-east-1.amazonaws.com
                    s3OriginConfig: {originAccessIdentity: ""}
                defaultCacheBehavior:
                  targetOriginID: files
                  viewerProtocolPolicy: redirect-to-https
                  cachePolicyID: 4135ea2d-6df8-44a3-9df3-4b5a84be39ad
                cacheBehaviors:
                  items:
                  - pathPattern: /images/*
                    targetOriginID: files
                    viewerProtocolPolicy: redirect-to-https
                    cachePolicyID: 658327ea-f89d-4fab-a63d-7e88639e58f6
  - step: stabilize
    functionRef: {name: acme-function-cloudfront}
    input: {apiVersion: cloudfront.fn.crossplane.io/v1alpha1, kind: Input, mode: Stabilize}
