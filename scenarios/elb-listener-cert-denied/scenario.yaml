squall: 1
about: >-
  The caller may attach a certificate to a listener but may not list the listener's certificates.
  Up to 4.50.0 the provider takes the refused read for "gone" and hides the error, which leaves the
  certificate attached and outside the state.
upstream: https://github.com/hashicorp/terraform-provider-aws/issues/8751

providers:
  4.32.0: [now-absent, plans-to-add]
  4.50.0: [now-absent, plans-to-add]
  4.51.0: fixed
  6.46.0: fixed

steps:
  # Every release exits 1. Only the text and the state tell the bug from the fix.
  - &denied_apply
    terraform: apply
    rules: &denied
      - call: elbv2:DescribeListenerCertificates
        deny: true
    expect:
      exit: 1
      output: [Listener Certificate, AccessDenied]
      state: {aws_lb_listener_certificate.shop: {tainted: true}}
    bugs:
      now-absent:
        exit: 1
        output: [Provider produced inconsistent result after apply, "was present, but now absent"]
        not_output: AccessDenied
        state: {aws_lb_listener_certificate.shop: null}
        continue: true

  # Whatever the state says, the certificate is on the listener.
  - call: elbv2:DescribeListenerCertificates
    with: {ListenerArn: "${{ output.listener_arn }}"}
    expect:
      response:
        Certificates: [{CertificateArn: "${{ output.shop_certificate_arn }}", IsDefault: false}]

  # Trying again does not help.
  - *denied_apply

  # With the permission, every release recovers.
  - terraform: apply
    expect: {exit: 0, output: "Resources: 1 added, 0 changed"}
  - terraform: plan

  # Without it again, the buggy releases lose sight of a certificate that is in their state.
  - terraform: plan
    rules: *denied
    expect: {exit: 1, output: [Listener Certificate, AccessDenied]}
    bugs:
      plans-to-add: {exit: 2, output: "1 to add", not_output: AccessDenied, continue: true}

  - terraform: destroy
    expect: {exit: 0, output: 15 destroyed}
