# directord beside a game server, in one pod. For Kubernetes 1.29 or later.
# UNTESTED: this project's checks have no cluster to run it on. Both images are yours to build.
# The game calls http://127.0.0.1:7420, which nothing outside the pod can reach, so no token is used.
apiVersion: v1
kind: Pod
metadata:
  name: game
spec:
  securityContext:
    fsGroup: 10001
  initContainers:
    # With restartPolicy Always, it starts before the game and stops after it.
    - name: directord
      image: directord:0.2.0
      restartPolicy: Always
      # With -w, an edit of the ConfigMap takes effect with no restart.
      command: [directord, -w, -c, /etc/directord/config.json, -s, /var/lib/directord]
      startupProbe:
        exec:
          command: [directorctl, status]
        periodSeconds: 1
        failureThreshold: 30
      resources:
        requests: {cpu: 10m, memory: 32Mi}
        limits: {memory: 256Mi}
      securityContext:
        allowPrivilegeEscalation: false
        capabilities: {drop: [ALL]}
        readOnlyRootFilesystem: true
        runAsNonRoot: true
        runAsUser: 10001
        seccompProfile: {type: RuntimeDefault}
      volumeMounts:
        - {name: config, mountPath: /etc/directord, readOnly: true}
        - {name: state, mountPath: /var/lib/directord}
  containers:
    - name: game
      image: your-game:latest
  volumes:
    - name: config
      configMap: {name: directord}
    # It outlives a restart of the container, but not the pod: there, the game's `save` takes over.
    # The size suits one world; for more, lower max_total_bytes in server.journal and in telemetry.
    - name: state
      emptyDir: {sizeLimit: 512Mi}
