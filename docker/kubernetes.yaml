# Put the image's full name below, and: kubectl apply -f docker/kubernetes.yaml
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
        prometheus.io/port: "9090"
    spec:
      automountServiceAccountToken: false
      terminationGracePeriodSeconds: 20 # the shutdown delay, the request timeout, and a margin
      topologySpreadConstraints:
        - topologyKey: kubernetes.io/hostname
          maxSkew: 1
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels: { app.kubernetes.io/name: fourline }
          matchLabelKeys: [pod-template-hash] # so that the old pods of a rollout do not count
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
            - { name: FOURLINE_ADMIN_PORT, value: "9090" }
            # The private ranges, where an ingress runs. Narrow this to your ingress's own.
            - name: FOURLINE_TRUSTED_PROXY
              value: 10.0.0.0/8,172.16.0.0/12,192.168.0.0/16,100.64.0.0/10,fc00::/7
          ports:
            - { name: http, containerPort: 8080 }
            - { name: admin, containerPort: 9090 }
          readinessProbe:
            httpGet: { path: /healthz, port: http }
            periodSeconds: 2
          livenessProbe:
            httpGet: { path: /healthz, port: http }
            periodSeconds: 10
            failureThreshold: 6 # a full connection table is a reason to wait, not to restart
          resources:
            requests: { cpu: 250m, memory: 64Mi }
            limits: { cpu: "2", memory: 384Mi } # the server fits its defaults to these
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
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: fourline
  labels: { app.kubernetes.io/name: fourline }
spec:
  maxUnavailable: 1
  selector:
    matchLabels: { app.kubernetes.io/name: fourline }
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
