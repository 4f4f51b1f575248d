# Publishes sites/uploads.yaml. The ServiceAccount has the role in its writers, which also needs cloudfront:CreateInvalidation.
apiVersion: batch/v1
kind: Job
metadata: {generateName: publish-handbook-, namespace: web}
spec:
  template:
    spec:
      serviceAccountName: publish-handbook
      restartPolicy: Never
      volumes: [{name: site, emptyDir: {}}]
      initContainers:
      # Put your own build here.
      - name: build
        image: busybox
        command: [sh, -c, "echo '<h1>Handbook</h1>' > /site/index.html"]
        volumeMounts: [{name: site, mountPath: /site}]
      containers:
      - name: upload
        image: amazon/aws-cli
        envFrom: [{configMapRef: {name: handbook-site}}]
        volumeMounts: [{name: site, mountPath: /site}]
        command:
        - sh
        - -ec
        - |
          aws s3 sync /site "s3://$BUCKET" --delete --region "$REGION"
          aws cloudfront create-invalidation --distribution-id "$DISTRIBUTION_ID" --paths '/*'
          echo "published to $URL"
