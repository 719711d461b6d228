- resource: ec2:NatGateway
  event: create
  states:
    - {status: pending, for: 1 read or 30s}
    - {status: available}
  fails: [failed]

- resource: ec2:NatGateway
  event: delete
  states:
    - {status: deleting, for: 1 read or 30s}
    - {status: deleted, for: 1h}
    - {gone: true}
