# One run gets all the files, so that findings between them show.
- id: cloudfront-check
  name: Check CloudFront sites
  description: Builds function-cloudfront once, and checks Websites, Distributions and Compositions with it.
  entry: function-cloudfront check
  language: rust
  types: [yaml]
  require_serial: true
- id: cloudfront-check-installed
  name: Check CloudFront sites
  description: The same, with the function-cloudfront that is on PATH.
  entry: function-cloudfront check
  language: system
  types: [yaml]
  require_serial: true
