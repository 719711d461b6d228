from support.catalog import DUPLICATE, IN_USE, INVALID, NOT_FOUND, as_dict, pairs
from support.errors import refused
from support.iam import pluck


def test_a_key_and_value_are_one_option(catalog, sc):
    data, web = catalog.tag_option("team", "data"), catalog.tag_option("team", "web")
    with refused(DUPLICATE):
        catalog.tag_option("team", "data")
    with refused(DUPLICATE):
        sc.update_tag_option(Id=web, Value="data")
    sc.update_tag_option(Id=web, Active=False)
    assert sc.describe_tag_option(Id=web)["TagOptionDetail"]["Active"] is False
    active = sc.list_tag_options(Filters={"Key": "team", "Active": True})
    assert pluck(active["TagOptionDetails"], "Id") == [data]
    with refused("InvalidStateException", "inactive"):
        sc.associate_tag_option_with_resource(TagOptionId=web, ResourceId=catalog.portfolio())


def test_an_option_in_use_cannot_be_deleted(catalog, sc):
    product, portfolio = catalog.product(), catalog.portfolio()
    option = catalog.tag_option("team", "data", product, portfolio)

    def users(**request):
        listed = sc.list_resources_for_tag_option(TagOptionId=option, **request)
        return pluck(listed["ResourceDetails"], "Name")

    assert (users(), users(ResourceType="Product")) == (["bucket", "tools"], ["bucket"])
    with refused(DUPLICATE):
        sc.associate_tag_option_with_resource(TagOptionId=option, ResourceId=product)
    for resource in (product, portfolio):
        with refused(IN_USE):
            sc.delete_tag_option(Id=option)
        sc.disassociate_tag_option_from_resource(TagOptionId=option, ResourceId=resource)
    sc.delete_tag_option(Id=option)
    with refused(NOT_FOUND):
        sc.describe_tag_option(Id=option)


def test_a_launch_may_use_the_values_that_portfolio_and_product_share(catalog, sc):
    product = catalog.product()
    portfolio = catalog.portfolio(product)
    catalog.tag_option("team", "data", product, portfolio)
    catalog.tag_option("team", "web", portfolio)
    answer = sc.describe_provisioning_parameters(ProductId=product, ProvisioningArtifactName="v1")
    assert answer["TagOptions"] == [{"Key": "team", "Values": ["data"]}]
    with refused(INVALID, "allow only data"):
        catalog.provision(product, Tags=pairs(team="web"))
    one = catalog.provision(product, Tags=pairs(team="data", free="yes"))
    assert as_dict(one.record()["RecordTags"]) == {"team": "data", "free": "yes"}
