# The one address that a game names for fleet.yaml's servers. It sends each player on to the server that has their room.
# Name the image below, as in fleet.yaml, and then:
#
#   kubectl apply -f deploy/front.yaml
#   kubectl logs deployment/tactus-front -c tactus-server   # Has the line for game.toml.
#   kubectl get service tactus-front                        # Has the address to put in it.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: tactus-front
spec:
  replicas: 2
  selector:
    matchLabels: {app: tactus-front}
  template:
    metadata:
      labels: {app: tactus-front}
    spec:
      serviceAccountName: tactus-front
      containers:
        - name: tactus-server
          image: my-game-server:1
          env:
            - {name: TACTUS_FRONT_FOR, value: default/tactus}
            - {name: TACTUS_KEY_FILE, value: /etc/tactus/server.key}  # The fleet's own.
            - {name: TACTUS_NO_SAVE, value: "true"}
          resources:
            requests: {cpu: 100m, memory: 64Mi}
            limits: {memory: 512Mi}
          volumeMounts:
            - {name: keys, mountPath: /etc/tactus, readOnly: true}
        - name: kubectl-proxy  # It listens on the pod's loopback alone.
          image: my-kubectl:1  # Any image with kubectl.
          command: [kubectl, proxy, --port=8001]
      volumes:
        - name: keys
          secret: {secretName: tactus}
---
apiVersion: v1
kind: Service
metadata:
  name: tactus-front
spec:
  type: LoadBalancer
  externalTrafficPolicy: Local  # Keeps players' own addresses, which the limits and bans go by.
  sessionAffinity: ClientIP
  selector: {app: tactus-front}
  ports:
    - {name: native, port: 7460, protocol: UDP}
    - {name: web-udp, port: 7461, protocol: UDP}
    - {name: web-tcp, port: 7461, protocol: TCP}
---
apiVersion: v1
kind: ServiceAccount
metadata:
  name: tactus-front
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: tactus-front
rules:
  - {apiGroups: [allocation.agones.dev], resources: [gameserverallocations], verbs: [create]}
  - {apiGroups: [agones.dev], resources: [gameservers], verbs: [list]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: tactus-front
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: tactus-front}
subjects:
  - {kind: ServiceAccount, name: tactus-front, namespace: default}
