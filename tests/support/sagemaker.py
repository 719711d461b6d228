"""Drives any SageMaker family through boto3 by its noun, such as "Endpoint"."""

from functools import cached_property

import yaml
from botocore import xform_name
from support.catalog import Catalog
from support.sagemaker_requests import CHANGES, REQUESTS

QUEUE_TEMPLATE = {"Resources": {"Jobs": {"Type": "AWS::SQS::Queue"}}}

# Where a family strays from NounName and NounStatus.
NAME_MEMBERS = {
    "DataQualityJobDefinition": "JobDefinitionName",
    "ImageVersion": "ReleaseNotes",
    "MlflowApp": "Name",
    "MlflowTrackingServer": "TrackingServerName",
    "PipelineExecution": "PipelineExecutionDisplayName",
}
STATUS_MEMBERS = {
    "MlflowTrackingServer": "TrackingServerStatus",
    "ModelCard": "ModelCardProcessingStatus",
}


def holds(whole, part):
    """Whether `whole` has all that `part` has, at any depth."""
    if isinstance(part, dict):
        return all(key in whole and holds(whole[key], value) for key, value in part.items())
    if isinstance(part, list):
        return len(whole) == len(part) and all(map(holds, whole, part))
    return whole == part


class Resource:
    def __init__(self, world, noun, name, request, answer):
        self.world, self.noun, self.name, self.request = world, noun, name, request
        self.arn = next(value for member, value in answer.items() if member.endswith("Arn"))
        known = {**request, **answer}
        if noun == "ImageVersion":
            known["Version"] = int(self.arn.rsplit("/", 1)[1])
        self.key = {m: known[m] for m in world.input_of(f"Describe{noun}") if m in known}

    def call(self, verb, **more):
        return self.world.call(verb + self.noun, **{**self.key, **more})

    def describe(self, **more):
        answer = self.call("Describe", **more)
        return answer.get(self.noun, answer)

    @property
    def status(self):
        data = self.describe()
        return data.get("Status") or data.get(STATUS_MEMBERS.get(self.noun, f"{self.noun}Status"))

    def do(self, event):
        """Starts an event; an update makes the family's usual change."""
        change = CHANGES[self.noun](self.world) if event == "update" else {}
        return self.call(event.capitalize(), **change)

    def settled(self):
        self.world.aws.advance("5m")
        return self

    def change(self, **members):
        self.call("Update", **members)
        return self.settled().describe()


class World:
    def __init__(self, aws):
        self.aws = aws
        self.client = aws.client("sagemaker")
        self.catalog = Catalog(aws)
        self.shared = {}

    def call(self, operation, **request):
        answer = getattr(self.client, xform_name(operation))(**request)
        del answer["ResponseMetadata"]
        return answer

    def input_of(self, operation):
        return self.client.meta.service_model.operation_model(operation).input_shape.members

    def create(self, noun, name="one", **more):
        """A member given as None is left out of the usual request."""
        request = {**REQUESTS[noun](self), NAME_MEMBERS.get(noun, f"{noun}Name"): name, **more}
        request = {member: value for member, value in request.items() if value is not None}
        verb = "Start" if noun == "PipelineExecution" else "Create"
        answer = self.call(verb + noun, **request) or self.call(
            f"Describe{noun}", DeviceFleetName=name
        )
        return Resource(self, noun, name, request, answer)

    def ready(self, noun, name="one", **more):
        return self.create(noun, name, **more).settled()

    def the(self, noun, name="shared"):
        """One settled resource of the family, made on first use."""
        if (noun, name) not in self.shared:
            self.shared[noun, name] = self.ready(noun, name)
        return self.shared[noun, name]

    def listed(self, operation, member=None, **request):
        """One page of a listing, or one member of each of its items."""
        answer = self.call(operation, **request)
        items = next(value for value in answer.values() if isinstance(value, list))
        return [item[member] for item in items] if member else items

    def script(self, resource, event, *states, **selection):
        """Call it first: loading a scenario starts the world afresh."""
        name = resource if ":" in resource else f"sagemaker:{resource}"
        entry = {"resource": name, "event": event, "states": list(states), **selection}
        self.aws.scenario(yaml.safe_dump({"lifecycles": [entry]}))

    @cached_property
    def product_id(self):
        """A Service Catalog product that the caller may launch."""
        product = self.catalog.product(QUEUE_TEMPLATE, "queue")
        self.catalog.portfolio(product, name="ml")
        self.aws.advance("5m")
        return product
