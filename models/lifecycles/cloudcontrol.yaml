# A request for a resource that has a lifecycle of its own stays IN_PROGRESS until that one ends.

- resource: cloudcontrol:Request
  event: create
  states: &handled
    - {status: IN_PROGRESS, for: 1 read or 5s}
    - {status: SUCCESS}
  fails: [FAILED]

- resource: cloudcontrol:Request
  event: update
  states: *handled
  fails: [FAILED]

- resource: cloudcontrol:Request
  event: delete
  states: *handled
  fails: [FAILED]

- resource: cloudcontrol:Request
  event: cancel
  states:
    - {status: CANCEL_IN_PROGRESS, for: 1 read or 5s}
    - {status: CANCEL_COMPLETE}
