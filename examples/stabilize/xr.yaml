apiVersion: platform.example.com/v1
kind: XCdn
metadata: {name: cdn}
spec: {}
