# Push the image to your registry, put its name below, and: kubectl apply -f docker/kubernetes.yaml
apiVersion: apps/v1
kind: Deployment
metadata:
  name: fourline
  labels: { app.kubernetes.io/name: fourline }
spec:
  # No replica count: the autoscaler owns it.
  selector:
    matchLabels: { app.kubernetes.io/name: fourline }
  strategy:
    rollingUpdate: { maxUnavailable: 0, maxSurge: 1 }
  template:
    metadata:
      labels: { app.kubernetes.io/name: fourline }
      annotations:
        prometheus.io/scrape: "true"
        prometheus.io/port: "8080"
    spec:
      # Otherwise the Service below would set FOURLINE_PORT, to a URL.
      enableServiceLinks: false
      automountServiceAccountToken: false
      terminationGracePeriodSeconds: 20 # the shutdown delay, the request timeout, and a margin
      securityContext:
        runAsNonRoot: true
        runAsUser: 65532
        runAsGroup: 65532
        seccompProfile: { type: RuntimeDefault }
      containers:
        - name: fourline
          image: fourline:1.0.0
          env:
            # Traffic keeps coming until the cluster has heard that the pod is going.
            - { name: FOURLINE_SHUTDOWN_DELAY, value: "5" }
            # The memory limit below covers these three; docs/deploy.md has the sum.
            - { name: FOURLINE_WORKERS, value: "2" }
            - { name: FOURLINE_SEARCH_THREADS, value: "2" }
            - { name: FOURLINE_MAX_CONNECTIONS, value: "2000" }
          ports:
            - { name: http, containerPort: 8080 }
          readinessProbe:
            httpGet: { path: /healthz, port: http }
            periodSeconds: 2
          livenessProbe:
            httpGet: { path: /healthz, port: http }
            periodSeconds: 10
            failureThreshold: 6 # a full connection table is a reason to wait, not to restart
          resources:
            requests: { cpu: 250m, memory: 64Mi }
            limits: { cpu: "2", memory: 384Mi }
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: { drop: [ALL] }
---
apiVersion: v1
kind: Service
metadata:
  name: fourline
  labels: { app.kubernetes.io/name: fourline }
spec:
  selector: { app.kubernetes.io/name: fourline }
  ports:
    - { name: http, port: 80, targetPort: http }
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: fourline
  labels: { app.kubernetes.io/name: fourline }
spec:
  scaleTargetRef: { apiVersion: apps/v1, kind: Deployment, name: fourline }
  minReplicas: 2
  maxReplicas: 10
  metrics:
    - type: Resource
      resource:
        name: cpu
        target: { type: Utilization, averageUtilization: 70 }
