"""Hosted zones and their records."""


def make_zone(route53, name="example.com", reference=None, **members):
    created = route53.create_hosted_zone(Name=name, CallerReference=reference or name, **members)
    return created["HostedZone"]["Id"]


def record(name, kind, *values, **members):
    records = [{"Value": value} for value in values]
    return {"Name": name, "Type": kind, "TTL": 60, "ResourceRecords": records} | members


def change(route53, zone, action, *record_sets):
    changes = [{"Action": action, "ResourceRecordSet": each} for each in record_sets]
    answer = route53.change_resource_record_sets(
        HostedZoneId=zone, ChangeBatch={"Changes": changes}
    )
    return answer["ChangeInfo"]["Id"]
