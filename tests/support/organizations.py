"""Builders for an organization. Each gives an id."""


def make_organization(aws):
    """Gives the root's id."""
    aws.organizations.create_organization()
    return aws.organizations.list_roots()["Roots"][0]["Id"]


def make_unit(aws, parent, name="teams"):
    answer = aws.organizations.create_organizational_unit(ParentId=parent, Name=name)
    return answer["OrganizationalUnit"]["Id"]


def request_account(aws, name):
    """Gives the request's final status."""
    client = aws.organizations
    accepted = client.create_account(AccountName=name, Email=f"{name}@example.com")
    request = accepted["CreateAccountStatus"]["Id"]
    answer = client.describe_create_account_status(CreateAccountRequestId=request)
    return answer["CreateAccountStatus"]


def make_account(aws, name="member"):
    return request_account(aws, name)["AccountId"]
