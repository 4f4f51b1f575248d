# A load balancer in private subnets, which CloudFront reaches through a VPC origin.
apiVersion: cloudfront.fn.crossplane.io/v1alpha1
kind: Website
metadata: {name: portal, namespace: web}
spec:
  parameters:
    domain: portal.example.com
    zone: example.com
    loadBalancer:
      endpoint: internal-portal-0123456789.eu-west-1.elb.amazonaws.com
      arn: arn:aws:elasticloadbalancing:eu-west-1:111122223333:loadbalancer/app/portal/0123456789abcdef
