- resource: iam:ServiceLinkedRoleDeletion
  event: create
  states:
    - {status: IN_PROGRESS, for: 1 read or 30s}
    - {status: SUCCEEDED}
  fails: [FAILED]

- resource: iam:CredentialReport
  event: create
  states:
    - {status: STARTED, for: 1 read or 30s}
    - {status: COMPLETE}

- resource: iam:ServiceLastAccessedJob
  event: create
  states: &job
    - {status: IN_PROGRESS, for: 1 read or 30s}
    - {status: COMPLETED}
  fails: [FAILED]

- resource: iam:OrganizationsAccessReport
  event: create
  states: *job
  fails: [FAILED]

- resource: iam:DelegationRequest
  event: create
  states: [{status: UNASSIGNED, for: 1d}, {status: EXPIRED}]

- resource: iam:DelegationRequest
  event: associate
  states: [{status: ASSIGNED, for: 7d}, {status: EXPIRED}]

- resource: iam:DelegationRequest
  event: update
  states: [{status: PENDING_APPROVAL, for: 7d}, {status: EXPIRED}]

- resource: iam:DelegationRequest
  event: accept
  states: [{status: ACCEPTED, for: 7d}, {status: EXPIRED}]

- resource: iam:DelegationRequest
  event: reject
  states: [{status: REJECTED, for: 7d}, {status: EXPIRED}]

- resource: iam:DelegationRequest
  event: send
  states: [{status: FINALIZED, for: 7d}, {status: EXPIRED}]
