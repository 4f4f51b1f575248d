# The edits of docs/internals/churn.md. The models and the lab each make them to `base`.
# `before` and `edit` are merge patches. `held` names the field that a provider cannot change.
base:
  domain: a.example.com
  certificateARN: arn:aws:acm:us-east-1:111122223333:certificate/given-1
  bucket: {name: files, originAccessIdentityID: E1SHARED}
  loadBalancer: {endpoint: lb.example.com}
edits:
- name: Add a behavior
  before: {cacheBehaviors: [&a {pathPattern: /a/*, targetOriginID: s3Origin}]}
  edit: {cacheBehaviors: [*a, &b {pathPattern: /b/*, targetOriginID: albOrigin}]}
- name: Change a behavior
  before: {cacheBehaviors: [*a]}
  edit: {cacheBehaviors: [{pathPattern: /a/*, targetOriginID: s3Origin, compress: false}]}
- name: Swap two behaviors
  before: {cacheBehaviors: [*a, *b]}
  edit: {cacheBehaviors: [*b, *a]}
- name: Rename a behavior
  before: {cacheBehaviors: [*a]}
  edit: {cacheBehaviors: [{pathPattern: /new/*, targetOriginID: s3Origin}]}
- name: Remove a behavior
  before: {cacheBehaviors: [*a, *b]}
  edit: {cacheBehaviors: [*b]}
- name: Remove the last behavior
  before: {cacheBehaviors: [*a]}
  edit: {cacheBehaviors: null}
- name: Remove the last alias
  before: {}
  edit: {domain: null, certificateARN: null}
- name: Remove the last error response
  before: {customErrorResponses: [{errorCode: 404}]}
  edit: {customErrorResponses: null}
- name: Remove the last origin group
  before: {originGroups: [{id: g, primary: s3Origin, fallback: albOrigin}]}
  edit: {originGroups: null}
- name: Remove an origin
  before: {origins: [{id: api, domainName: api.example.com, shieldRegion: eu-west-1}]}
  edit: {origins: null, loadBalancer: null}
- name: Change an origin header
  before: {loadBalancer: {headers: {X-Key: one}}}
  edit: {loadBalancer: {headers: {X-Key: two}}}
- name: Remove an origin header
  before: {loadBalancer: {headers: {X-Key: one}}}
  edit: {loadBalancer: {headers: null}}
- name: Turn off Origin Shield
  before: {bucket: {shieldRegion: eu-west-1}}
  edit: {bucket: {shieldRegion: null}}
- name: Drop a policy
  before: {cacheBehaviors: [*b]}
  edit: {cacheBehaviors: [{pathPattern: /b/*, targetOriginID: albOrigin, originRequestPolicy: None}]}
- name: Drop a policy of /*
  before: {cacheBehaviors: [{pathPattern: /*, targetOriginID: albOrigin}]}
  edit: {cacheBehaviors: [{pathPattern: /*, targetOriginID: albOrigin, originRequestPolicy: None}]}
- name: Drop a policy of the default behavior
  before: {}
  edit: {defaultCacheBehavior: {originRequestPolicy: None}}
- name: Legacy caching to a policy
  before: {cacheBehaviors: [{pathPattern: /a/*, targetOriginID: s3Origin, minTTL: 1}]}
  edit: {cacheBehaviors: [*a]}
- name: Legacy caching to a policy, default behavior
  before: {defaultCacheBehavior: {minTTL: 1}}
  edit: {defaultCacheBehavior: null}
  held: {provider-aws: defaultCacheBehavior.cachePolicy}
- name: A policy to legacy caching, default behavior
  before: {}
  edit: {defaultCacheBehavior: {minTTL: 1}}
- name: Stop forwarding named cookies
  before: {defaultCacheBehavior: {forwardedValues: {cookies: {whitelistedNames: [a]}}}}
  edit: {defaultCacheBehavior: {forwardedValues: {cookies: null}}}
- name: Stop forwarding headers
  before: {defaultCacheBehavior: {forwardedValues: {headers: [Host]}}}
  edit: {defaultCacheBehavior: {forwardedValues: {headers: null}}}
  held: {upjet: defaultCacheBehavior.forwardedValues.headers}
- name: Rotate the certificate
  before: {}
  edit: {certificateARN: "arn:aws:acm:us-east-1:111122223333:certificate/given-2"}
- name: Lift a geo restriction
  before: {geoRestriction: {allow: [US, CA]}}
  edit: {geoRestriction: null}
  held: {upjet: geoRestriction}
- name: Turn off signing
  before: {cacheBehaviors: [{pathPattern: /a/*, targetOriginID: s3Origin, trustedKeyGroups: [k]}]}
  edit: {cacheBehaviors: [*a]}
- name: Turn off signing, default behavior
  before: {defaultCacheBehavior: {trustedKeyGroups: [k]}}
  edit: {defaultCacheBehavior: null}
  held: {upjet: defaultCacheBehavior.trustedKeyGroups}
- name: Detach Lambda@Edge, default behavior
  before:
    defaultCacheBehavior:
      lambdaFunctionAssociations:
      - {eventType: viewer-request, lambdaFunctionARN: "arn:aws:lambda:us-east-1:111122223333:function:login:7"}
  edit: {defaultCacheBehavior: null}
- name: Turn off logging and the web ACL
  before: {logging: {bucket: logs}, webACLID: "arn:aws:wafv2:us-east-1:111122223333:global/webacl/base/1"}
  edit: {logging: null, webACLID: null}
