"""The errors that any operation of a service can give, which the API models leave out."""

from typing import NamedTuple


class Family(NamedTuple):
    """Wire codes with their HTTP statuses."""

    access_denied: tuple[str, int]
    throttling: tuple[str, int]
    internal_failure: tuple[str, int]
    others: dict[str, int]


SIGNATURE_ERRORS = {
    "IncompleteSignature": 400,
    "InvalidClientTokenId": 403,
    "MissingAuthenticationToken": 403,
    "OptInRequired": 403,
    "RequestExpired": 400,
    "ServiceUnavailable": 503,
}

QUERY = Family(
    ("AccessDenied", 403),
    ("Throttling", 400),
    ("InternalFailure", 500),
    {
        **SIGNATURE_ERRORS,
        "ExpiredToken": 403,
        "InvalidAction": 400,
        "InvalidParameterCombination": 400,
        "InvalidParameterValue": 400,
        "MalformedInput": 400,
        "MissingAction": 400,
        "MissingParameter": 400,
        "RequestTimeout": 408,
        "SignatureDoesNotMatch": 403,
        "ValidationError": 400,
    },
)

JSON = Family(
    ("AccessDeniedException", 400),
    ("ThrottlingException", 400),
    ("InternalFailure", 500),
    {
        **SIGNATURE_ERRORS,
        "ExpiredTokenException": 400,
        "InvalidSignatureException": 400,
        "RequestTimeoutException": 408,
        "SerializationException": 400,
        "UnknownOperationException": 400,
        "UnrecognizedClientException": 400,
        "ValidationException": 400,
    },
)

EC2 = Family(
    ("UnauthorizedOperation", 403),
    ("RequestLimitExceeded", 503),
    ("InternalError", 500),
    {
        **SIGNATURE_ERRORS,
        "AuthFailure": 401,
        "DependencyViolation": 400,
        "DryRunOperation": 412,
        "IdempotentParameterMismatch": 400,
        "InternalFailure": 500,
        "InvalidAction": 400,
        "InvalidPaginationToken": 400,
        "InvalidParameter": 400,
        "InvalidParameterCombination": 400,
        "InvalidParameterValue": 400,
        "MissingAction": 400,
        "MissingParameter": 400,
        "Unavailable": 503,
        "UnknownParameter": 400,
        "UnsupportedOperation": 400,
        "ValidationError": 400,
    },
)

S3 = Family(
    ("AccessDenied", 403),
    ("SlowDown", 503),
    ("InternalError", 500),
    {
        "ExpiredToken": 400,
        "IncompleteBody": 400,
        "InvalidAccessKeyId": 403,
        "InvalidArgument": 400,
        "InvalidRequest": 400,
        "InvalidToken": 400,
        "MalformedXML": 400,
        "MethodNotAllowed": 405,
        "NotImplemented": 501,
        "OperationAborted": 409,
        "RequestTimeTooSkewed": 403,
        "RequestTimeout": 400,
        "ServiceUnavailable": 503,
        "SignatureDoesNotMatch": 403,
    },
)


def common_errors(service: str, protocol: str) -> tuple[dict[str, str], dict[str, int]]:
    """The code that plays each part, and the status of every code."""
    by_protocol = {"json": JSON, "ec2": EC2}.get(protocol, QUERY)
    family = S3 if service in ("s3", "s3control") else by_protocol
    roles = {
        "accessDenied": family.access_denied,
        "throttling": family.throttling,
        "internalFailure": family.internal_failure,
    }
    statuses = dict(roles.values()) | family.others
    return {role: code for role, (code, _) in roles.items()}, statuses
