- resource: elbv2:LoadBalancer
  event: create
  states:
    - {status: provisioning, for: 1 read or 30s}
    - {status: active}
  fails: [failed, active_impaired]

# A change of subnets, security groups, address type or attributes.
- resource: elbv2:LoadBalancer
  event: update
  states:
    - {status: active}
  fails: [active_impaired]

- resource: elbv2:Target
  event: create
  states:
    - {status: initial, for: 1 read or 30s}
    - {status: healthy}
  fails: [unhealthy, unavailable]

- resource: elbv2:Target
  event: delete
  states:
    - {status: draining, for: 1 read or 300s}
    - {gone: true}

- resource: elbv2:TrustStore
  event: create
  states:
    - {status: CREATING, for: 1 read or 5s}
    - {status: ACTIVE}

- resource: elbv2:CapacityReservation
  event: update
  states:
    - {status: pending, for: 1 read or 60s}
    - {status: provisioned}
  fails: [failed]
