# provider-upjet-aws, for the services that a site uses. They install provider-family-aws as a dependency.
# Put the registry of Crossplane's community packages in place of registry.example.com.
---
apiVersion: pkg.crossplane.io/v1
kind: Provider
metadata: {name: crossplane-contrib-provider-aws-acm}
spec: {package: registry.example.com/crossplane-contrib/provider-aws-acm:v2.6.0}
---
apiVersion: pkg.crossplane.io/v1
kind: Provider
metadata: {name: crossplane-contrib-provider-aws-cloudfront}
spec: {package: registry.example.com/crossplane-contrib/provider-aws-cloudfront:v2.6.0}
---
apiVersion: pkg.crossplane.io/v1
kind: Provider
metadata: {name: crossplane-contrib-provider-aws-lambda}
spec: {package: registry.example.com/crossplane-contrib/provider-aws-lambda:v2.6.0}
---
apiVersion: pkg.crossplane.io/v1
kind: Provider
metadata: {name: crossplane-contrib-provider-aws-route53}
spec: {package: registry.example.com/crossplane-contrib/provider-aws-route53:v2.6.0}
---
apiVersion: pkg.crossplane.io/v1
kind: Provider
metadata: {name: crossplane-contrib-provider-aws-s3}
spec: {package: registry.example.com/crossplane-contrib/provider-aws-s3:v2.6.0}
