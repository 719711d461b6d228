"""`caller` on a load balancer and on the services around it."""

from support.dns import change, make_zone, record
from support.errors import refused
from support.network import (
    make_https_listener,
    make_load_balancer,
    make_subnet,
    make_vpc,
)


def deny(aws, actions, resource="*"):
    aws.scenario(f"""
        caller:
          policies:
            - Statement:
                - {{Effect: Allow, Action: "*", Resource: "*"}}
                - {{Effect: Deny, Action: {actions}, Resource: "{resource}"}}
    """)


def test_a_denial_can_name_one_load_balancer(aws, elb):
    deny(aws, ["elasticloadbalancing:DeleteLoadBalancer"], "arn:*:*:*:*:loadbalancer/app/web/*")
    web, other = make_load_balancer(elb), make_load_balancer(elb, "other")
    with refused("AccessDenied", web, 403):
        elb.delete_load_balancer(LoadBalancerArn=web)
    elb.delete_load_balancer(LoadBalancerArn=other)


def test_what_elb_does_for_itself_needs_no_permission(aws, elb):
    deny(aws, ["ec2:*NetworkInterface*", "acm:Describe*"])
    vpc = make_vpc(aws.ec2)
    subnets = [make_subnet(aws.ec2, vpc, number) for number in range(2)]
    certificate = aws.acm.request_certificate(DomainName="example.com")["CertificateArn"]
    aws.advance("1m")
    make_https_listener(
        elb, make_load_balancer(elb, Subnets=subnets, Scheme="internal"), certificate
    )
    with refused("UnauthorizedOperation", status=403):
        aws.ec2.describe_network_interfaces()
    with refused("AccessDeniedException", certificate):
        aws.acm.describe_certificate(CertificateArn=certificate)


def test_a_change_of_records_is_judged_on_its_zone(aws):
    deny(aws, ["route53:ChangeResourceRecordSets"], "arn:aws:route53:::hostedzone/*")
    zone = make_zone(aws.route53)
    with refused("AccessDenied", zone[1:], 403):
        change(aws.route53, zone, "CREATE", record("example.com", "A", "192.0.2.1"))
