from support.catalog import NOT_FOUND, Provisioned, pairs
from support.errors import refused
from support.iam import pluck


def make_plan(catalog, product, **parameters):
    return catalog.client.create_provisioned_product_plan(
        PlanName="next",
        PlanType="CLOUDFORMATION",
        ProductId=product,
        ProvisionedProductName="one",
        ProvisioningArtifactId=catalog.versions(product)["v1"],
        ProvisioningParameters=pairs(**parameters),
    )["PlanId"]


def settled(catalog, plan):
    """The plan's details and its changes."""
    catalog.aws.advance("5m")
    answer = catalog.client.describe_provisioned_product_plan(PlanId=plan)
    return answer["ProvisionedProductPlanDetails"], answer["ResourceChanges"]


def test_a_plan_makes_nothing_until_it_is_executed(catalog, sc):
    plan = make_plan(catalog, catalog.product())
    with refused("InvalidStateException", "CREATE_IN_PROGRESS"):
        sc.execute_provisioned_product_plan(PlanId=plan)
    details, changes = settled(catalog, plan)
    assert (details["Status"], pluck(changes, "Action")) == ("CREATE_SUCCESS", ["ADD"])
    planned = sc.describe_provisioned_product(Name="one")["ProvisionedProductDetail"]
    assert (planned["Status"], catalog.buckets()) == ("PLAN_IN_PROGRESS", set())

    one = Provisioned(catalog, sc.execute_provisioned_product_plan(PlanId=plan))
    assert settled(catalog, plan)[0]["Status"] == "EXECUTE_SUCCESS"
    assert (one.status, catalog.buckets()) == ("AVAILABLE", {"logs"})


def test_a_plan_shows_a_replacement_and_fails_with_it(catalog, sc, aws):
    product = catalog.product()
    one = catalog.provision(product).settled()
    plan = make_plan(catalog, product, Name="taken")
    (change,) = settled(catalog, plan)[1]
    assert (change["PhysicalResourceId"], change["Replacement"]) == ("logs", "TRUE")
    assert change["Details"][0]["Target"]["Name"] == "BucketName"
    with refused("InvalidStateException", "already has the plan"):
        make_plan(catalog, product)
    aws.s3.create_bucket(Bucket="taken")
    sc.execute_provisioned_product_plan(PlanId=plan)
    assert (settled(catalog, plan)[0]["Status"], one.status) == ("EXECUTE_FAILED", "TAINTED")


def test_a_plan_with_a_bad_parameter_fails(catalog):
    details, changes = settled(catalog, make_plan(catalog, catalog.product(), Name="x"))
    assert (details["Status"], changes) == ("CREATE_FAILED", [])
    assert "at least 3 characters" in details["StatusMessage"]


def test_a_product_that_was_only_planned_goes_with_its_plan(catalog, sc):
    plan = make_plan(catalog, catalog.product())
    assert pluck(sc.list_provisioned_product_plans()["ProvisionedProductPlans"], "PlanId") == [plan]
    sc.delete_provisioned_product_plan(PlanId=plan)
    assert sc.list_provisioned_product_plans()["ProvisionedProductPlans"] == []
    with refused(NOT_FOUND):
        sc.describe_provisioned_product(Name="one")
