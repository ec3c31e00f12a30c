# Servers on Agones. Push the image from Dockerfile, name it below, and make the fleet's key:
#
#   openssl rand -hex 32 > server.key
#   kubectl create secret generic tactus --from-file=server.key
#   kubectl apply -f deploy/fleet.yaml
#
# Anyone may open rooms on them, through front.yaml. For a matchmaker of your own, see TACTUS_TICKET_KEY below.
apiVersion: agones.dev/v1
kind: Fleet
metadata:
  name: tactus
spec:
  replicas: 2
  template:
    spec:
      ports:
        - name: default
          containerPort: 7460
          protocol: UDP
        - name: web  # For browsers. Both protocols get the same port of the node.
          containerPort: 7461
          protocol: TCPUDP
      health:
        initialDelaySeconds: 15
        periodSeconds: 5
        failureThreshold: 3
      counters:
        players:
          count: 0
          capacity: 8  # The server puts in its own.
      lists:  # A front finds rooms by these, which the server fills in.
        rooms: {capacity: 15}
        public: {capacity: 1000}
        parties: {capacity: 1000}
      template:
        spec:
          terminationGracePeriodSeconds: 630
          containers:
            - name: tactus-server
              image: my-game-server:1
              env:
                - {name: TACTUS_AGONES, value: "true"}
                - {name: TACTUS_MAX_ROOMS, value: "16"}
                # A pod's files go with it, so a game with saved variables does not start until you add TACTUS_SAVE,
                # on a volume that lasts, or TACTUS_NO_SAVE.
                - {name: TACTUS_DRAIN_SECONDS, value: "600"}
                # Clients pin a key to an address, and addresses pass from pod to pod, so all have the same key.
                - {name: TACTUS_KEY_FILE, value: /etc/tactus/server.key}
                # To take only those with tickets, run `tactus ticket --make-keys matchmaker`, add matchmaker.pub to the
                # secret, and add:
                # - {name: TACTUS_TICKET_KEY, value: /etc/tactus/matchmaker.pub}
                # A ticket's --server is the name of the GameServer that was allocated.
                - name: TACTUS_NAME
                  valueFrom: {fieldRef: {fieldPath: metadata.name}}
                - {name: TACTUS_METRICS_BIND, value: 0.0.0.0}
                - {name: TACTUS_METRICS_PORT, value: "9460"}
              resources:
                requests: {cpu: 250m, memory: 64Mi}
                limits: {memory: 512Mi}
              volumeMounts:
                - {name: keys, mountPath: /etc/tactus, readOnly: true}
          volumes:
            - name: keys
              secret: {secretName: tactus}
---
apiVersion: autoscaling.agones.dev/v1
kind: FleetAutoscaler
metadata:
  name: tactus
spec:
  fleetName: tactus
  policy:
    type: Buffer
    buffer:
      bufferSize: 2
      maxReplicas: 20
