# Default quotas, under the names that DescribeAccountLimits gives them.
application-load-balancers: 50
certificates-per-application-load-balancer: 25
certificates-per-network-load-balancer: 25
condition-values-per-alb-rule: 5
condition-wildcards-per-alb-rule: 6
gateway-load-balancers: 100
listeners-per-application-load-balancer: 50
listeners-per-network-load-balancer: 50
network-load-balancers: 50
revocation-entries-per-trust-store: 500000
rules-per-application-load-balancer: 100
target-groups: 3000
target-groups-per-action-on-application-load-balancer: 5
target-groups-per-action-on-network-load-balancer: 5
targets-per-target-group: 1000
trust-stores: 20
