terraform {
  required_providers {
    aws = { source = "hashicorp/aws" }
  }
}

provider "aws" {
  region = "us-east-1"
}

variable "name" {
  default = "old"
}

resource "aws_iam_server_certificate" "site" {
  name = var.name
  tags = { Name = var.name }

  # Made for tests, and used for nothing else.
  certificate_body = <<-PEM
    -----BEGIN CERTIFICATE-----
    MIIBgzCCASmgAwIBAgIUBo4pw929HWqS0tJ3LNmkBHPsJ1EwCgYIKoZIzj0EAwIw
    FjEUMBIGA1UEAwwLZXhhbXBsZS5jb20wIBcNMjAwMTAxMDAwMDAwWhgPMjEyMDAx
    MDEwMDAwMDBaMBYxFDASBgNVBAMMC2V4YW1wbGUuY29tMFkwEwYHKoZIzj0CAQYI
    KoZIzj0DAQcDQgAELhVtIpcqaX5eKz5BO6o1dnNfjFSxgGWr7TkJ3YwmaO3bts3W
    aOmoZuR+XalL962BE8SqN7vYLAvEg5/k+ONBCqNTMFEwHQYDVR0OBBYEFAL/yAJc
    tkLLMbuztRFufWFLHZmWMB8GA1UdIwQYMBaAFAL/yAJctkLLMbuztRFufWFLHZmW
    MA8GA1UdEwEB/wQFMAMBAf8wCgYIKoZIzj0EAwIDSAAwRQIgNGOlU175ocRFWsZX
    g78afzG/dPaqZPpn2sqZe1A28BACIQD1uLj+yd+/Yf0JI0q3fC+vhWwlcyJbYu2a
    iEq0BscE4w==
    -----END CERTIFICATE-----
  PEM

  private_key = <<-PEM
    -----BEGIN PRIVATE KEY-----
    MIGHAgEAMBMGByqGSM49AgEGCCqGSM49AwEHBG0wawIBAQQg6iS4OvsgGx2tAC8j
    7oX7povednDhvS3NYwKsQP/k7VyhRANCAAQuFW0ilyppfl4rPkE7qjV2c1+MVLGA
    ZavtOQndjCZo7du2zdZo6ahm5H5dqUv3rYETxKo3u9gsC8SDn+T440EK
    -----END PRIVATE KEY-----
  PEM
}
