squall: 1
about: >-
  The same missing permission as in elb-listener-cert-denied, written as the caller's IAM policy
  instead of as a rule.
upstream: https://github.com/hashicorp/terraform-provider-aws/issues/8751

caller:
  policies:
    - Statement:
        - {Effect: Allow, Action: "*", Resource: "*"}
        - {Effect: Deny, Action: "elasticloadbalancing:DescribeListenerCertificates", Resource: "*"}

providers:
  4.32.0: [now-absent]
  4.50.0: [now-absent]
  4.51.0: fixed
  6.46.0: fixed

steps:
  - terraform: apply
    expect:
      exit: 1
      output: [Listener Certificate, AccessDenied]
      state: {aws_lb_listener_certificate.shop: {tainted: true}}
    bugs:
      now-absent:
        exit: 1
        output: was present, but now absent
        not_output: AccessDenied
        state: {aws_lb_listener_certificate.shop: null}
        continue: true

  # A `call` step is not the caller's, so it can see that the certificate is on the listener.
  - call: elbv2:DescribeListenerCertificates
    with: {ListenerArn: "${{ output.listener_arn }}"}
    expect:
      response:
        Certificates: [{CertificateArn: "${{ output.shop_certificate_arn }}", IsDefault: false}]
