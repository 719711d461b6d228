# Every cipher in order of preference, with the family by which policies choose it.
ciphers:
  TLS_AES_128_GCM_SHA256: tls13
  TLS_AES_256_GCM_SHA384: tls13
  TLS_CHACHA20_POLY1305_SHA256: chacha
  ECDHE-ECDSA-AES128-GCM-SHA256: gcm
  ECDHE-RSA-AES128-GCM-SHA256: gcm
  ECDHE-ECDSA-AES128-SHA256: cbc
  ECDHE-RSA-AES128-SHA256: cbc
  ECDHE-ECDSA-AES128-SHA: sha1
  ECDHE-RSA-AES128-SHA: sha1
  ECDHE-ECDSA-AES256-GCM-SHA384: gcm
  ECDHE-RSA-AES256-GCM-SHA384: gcm
  ECDHE-ECDSA-AES256-SHA384: cbc
  ECDHE-RSA-AES256-SHA384: cbc
  ECDHE-RSA-AES256-SHA: sha1
  ECDHE-ECDSA-AES256-SHA: sha1
  AES128-GCM-SHA256: rsa
  AES128-SHA256: rsa
  AES128-SHA: rsa_sha1
  AES256-GCM-SHA384: rsa
  AES256-SHA256: rsa
  AES256-SHA: rsa_sha1
  DES-CBC3-SHA: des

# Each name follows "ELBSecurityPolicy-".
policies:
  - names: ["2016-08", "2015-05"]
    protocols: [TLSv1, TLSv1.1, TLSv1.2]
    families: [gcm, cbc, sha1, rsa, rsa_sha1]
  - names: [TLS-1-0-2015-04]
    protocols: [TLSv1, TLSv1.1, TLSv1.2]
    families: [gcm, cbc, sha1, rsa, rsa_sha1, des]
  - names: [TLS-1-1-2017-01]
    protocols: [TLSv1.1, TLSv1.2]
    families: [gcm, cbc, sha1, rsa, rsa_sha1]
  - names: [TLS-1-2-2017-01]
    protocols: [TLSv1.2]
    families: [gcm, cbc, rsa]
  - names: [TLS-1-2-Ext-2018-06]
    protocols: [TLSv1.2]
    families: [gcm, cbc, sha1, rsa, rsa_sha1]
  - names: [FS-2018-06]
    protocols: [TLSv1, TLSv1.1, TLSv1.2]
    families: [gcm, cbc, sha1]
  - names: [FS-1-1-2019-08]
    protocols: [TLSv1.1, TLSv1.2]
    families: [gcm, cbc, sha1]
  - names: [FS-1-2-2019-08]
    protocols: [TLSv1.2]
    families: [gcm, cbc, sha1]
  - names: [FS-1-2-Res-2019-08]
    protocols: [TLSv1.2]
    families: [gcm, cbc]
  - names: [FS-1-2-Res-2020-10]
    protocols: [TLSv1.2]
    families: [gcm]
  - names: [TLS13-1-0-2021-06, TLS13-1-0-PQ-2025-09]
    protocols: [TLSv1, TLSv1.1, TLSv1.2, TLSv1.3]
    families: [tls13, chacha, gcm, cbc, sha1, rsa, rsa_sha1]
  - names: [TLS13-1-1-2021-06]
    protocols: [TLSv1.1, TLSv1.2, TLSv1.3]
    families: [tls13, chacha, gcm, cbc, sha1, rsa, rsa_sha1]
  - names: [TLS13-1-2-2021-06, TLS13-1-2-PQ-2025-09]
    protocols: [TLSv1.2, TLSv1.3]
    families: [tls13, chacha, gcm, cbc]
  - names: [TLS13-1-2-Res-2021-06, TLS13-1-2-Res-PQ-2025-09]
    protocols: [TLSv1.2, TLSv1.3]
    families: [tls13, chacha, gcm]
  - names: [TLS13-1-2-Ext1-2021-06, TLS13-1-2-Ext1-PQ-2025-09]
    protocols: [TLSv1.2, TLSv1.3]
    families: [tls13, chacha, gcm, cbc, rsa]
  - names: [TLS13-1-2-Ext2-2021-06, TLS13-1-2-Ext2-PQ-2025-09]
    protocols: [TLSv1.2, TLSv1.3]
    families: [tls13, chacha, gcm, cbc, sha1, rsa, rsa_sha1]
  - names: [TLS13-1-3-2021-06, TLS13-1-3-PQ-2025-09]
    protocols: [TLSv1.3]
    families: [tls13, chacha]
  - names: [TLS13-1-0-FIPS-2023-04, TLS13-1-0-FIPS-PQ-2025-09]
    protocols: [TLSv1, TLSv1.1, TLSv1.2, TLSv1.3]
    families: [tls13, gcm, cbc, sha1, rsa, rsa_sha1]
  - names: [TLS13-1-1-FIPS-2023-04]
    protocols: [TLSv1.1, TLSv1.2, TLSv1.3]
    families: [tls13, gcm, cbc, sha1, rsa, rsa_sha1]
  - names: [TLS13-1-2-FIPS-2023-04, TLS13-1-2-FIPS-PQ-2025-09]
    protocols: [TLSv1.2, TLSv1.3]
    families: [tls13, gcm, cbc]
  - names: [TLS13-1-2-Res-FIPS-2023-04, TLS13-1-2-Res-FIPS-PQ-2025-09]
    protocols: [TLSv1.2, TLSv1.3]
    families: [tls13, gcm]
  - names: [TLS13-1-2-Ext0-FIPS-2023-04, TLS13-1-2-Ext0-FIPS-PQ-2025-09]
    protocols: [TLSv1.2, TLSv1.3]
    families: [tls13, gcm, cbc, sha1]
  - names: [TLS13-1-2-Ext1-FIPS-2023-04, TLS13-1-2-Ext1-FIPS-PQ-2025-09]
    protocols: [TLSv1.2, TLSv1.3]
    families: [tls13, gcm, cbc, rsa]
  - names: [TLS13-1-2-Ext2-FIPS-2023-04, TLS13-1-2-Ext2-FIPS-PQ-2025-09]
    protocols: [TLSv1.2, TLSv1.3]
    families: [tls13, gcm, cbc, sha1, rsa, rsa_sha1]
  - names: [TLS13-1-3-FIPS-2023-04, TLS13-1-3-FIPS-PQ-2025-09]
    protocols: [TLSv1.3]
    families: [tls13]
