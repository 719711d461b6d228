- resource: acm:Certificate
  event: create
  states:
    - {status: PENDING_VALIDATION, for: 72h}
    - {status: VALIDATION_TIMED_OUT}
  fails: [FAILED]

# Begins at the first read that finds every domain validated, or else at the deadline.
- resource: acm:Certificate
  event: validate
  states:
    - {status: ISSUED}
  fails: [FAILED]

- resource: acm:Certificate
  event: import
  states:
    - {status: ISSUED}
