- resource: route53:Change
  event: create
  states:
    - {status: PENDING, for: 1 read or 10s}
    - {status: INSYNC}
