squall: 1
about: >-
  Given a new name and new tags at once, the provider tags a server certificate under its new name
  before renaming it, and IAM finds none. Older releases replace the certificate instead.

providers:
  4.23.0: fixed
  6.46.0: [tagged-before-rename]

steps:
  - terraform: apply
  - terraform: apply
    vars: {name: new}
    expect:
      exit: 0
      state: {aws_iam_server_certificate.site: {name: new, tags: {Name: new}}}
    bugs:
      tagged-before-rename:
        exit: 1
        output: [updating tags for IAM, NoSuchEntity]
        calls: {iam:UpdateServerCertificate: 0}
