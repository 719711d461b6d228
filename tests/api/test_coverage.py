import pytest


@pytest.mark.parametrize(
    ("service", "operations"),
    [("servicecatalog", 90), ("iam", 180), ("elbv2", 51), ("wafv2", 59), ("cloudcontrol", 8)],
)
def test_every_operation_is_emulated(aws, service, operations):
    coverage = aws.admin("GET", "coverage")[service]
    assert (len(coverage["implemented"]), coverage["missing"]) == (operations, [])
