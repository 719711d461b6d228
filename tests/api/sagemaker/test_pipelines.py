import json

import pytest
from support.errors import refused
from support.sagemaker_requests import PIPELINE


@pytest.mark.parametrize(
    "definition",
    ["{", '{"Steps": []}', json.dumps({**PIPELINE, "Steps": PIPELINE["Steps"] * 2})],
)
def test_a_bad_pipeline_definition_is_refused(sm, definition):
    with refused("ValidationException", "Unable to parse pipeline definition"):
        sm.create("Pipeline", PipelineDefinition=definition)


def test_a_pipeline_definition_is_read_from_s3(sm, aws):
    aws.s3.create_bucket(Bucket="pipelines")
    location = {"Bucket": "pipelines", "ObjectKey": "one.json"}
    source = {"PipelineDefinition": None, "PipelineDefinitionS3Location": location}
    with refused("ValidationException", "from S3"):
        sm.create("Pipeline", **source)
    aws.s3.put_object(Bucket="pipelines", Key="one.json", Body=json.dumps(PIPELINE))
    assert json.loads(sm.ready("Pipeline", **source).describe()["PipelineDefinition"]) == PIPELINE


def test_each_pipeline_update_is_a_version(sm):
    pipeline = sm.the("Pipeline")
    emptied = json.dumps({**PIPELINE, "Steps": []})
    assert pipeline.change(PipelineDefinition=emptied)["PipelineDefinition"] == emptied
    first = {"PipelineVersionId": 1}
    sm.call(
        "UpdatePipelineVersion", PipelineArn=pipeline.arn, **first, PipelineVersionDisplayName="a"
    )
    assert sm.listed("ListPipelineVersions", "PipelineVersionId", **pipeline.key) == [2, 1]
    assert pipeline.describe(**first)["PipelineVersionDisplayName"] == "a"
    run = sm.ready("PipelineExecution", **first)
    definition = sm.call("DescribePipelineDefinitionForExecution", **run.key)["PipelineDefinition"]
    assert json.loads(definition) == PIPELINE


def test_a_pipeline_execution(sm):
    with refused("ValidationException", "no parameter 'Other'"):
        sm.create("PipelineExecution", PipelineParameters=[{"Name": "Other", "Value": "1"}])
    run = sm.create("PipelineExecution", PipelineParameters=[{"Name": "Size", "Value": "3"}])
    values = sm.listed("ListPipelineParametersForExecution", "Value", **run.key)
    assert values == ["3", "s3://bucket/in"]
    with refused("ValidationException", "running executions"):
        sm.the("Pipeline").do("delete")
    steps = sm.listed("ListPipelineExecutionSteps", **run.settled().key, SortOrder="Ascending")
    assert [(step["StepName"], step["StepStatus"]) for step in steps] == [
        ("prepare", "Succeeded"),
        ("train", "Succeeded"),
    ]
    sm.the("Pipeline").do("delete")
    with refused("ResourceNotFound"):
        run.describe()


class Callbacks:
    """An execution of a pipeline with the callback steps `first` and `second`."""

    def __init__(self, sm):
        queue = "https://sqs.us-east-1.amazonaws.com/123456789012/approvals"
        steps = [{"Name": n, "Type": "Callback", "SqsQueueUrl": queue} for n in ("first", "second")]
        pipeline = sm.ready("Pipeline", PipelineDefinition=json.dumps({**PIPELINE, "Steps": steps}))
        self.sm, self.run = sm, sm.ready("PipelineExecution", **pipeline.key)

    def step(self, name):
        steps = self.sm.listed("ListPipelineExecutionSteps", **self.run.key)
        return next(step for step in steps if step["StepName"] == name)

    def token(self, name):
        return self.step(name)["Metadata"]["Callback"]["CallbackToken"]

    def answer(self, name, outcome="Success", **more):
        self.sm.call(f"SendPipelineExecutionStep{outcome}", CallbackToken=self.token(name), **more)
        return self.run.status


def test_an_execution_waits_for_every_callback(sm):
    callbacks = Callbacks(sm)
    outputs = [{"Name": "approved", "Value": "yes"}]
    assert callbacks.run.status == "Executing"
    assert callbacks.answer("first", OutputParameters=outputs) == "Executing"
    first = callbacks.step("first")
    assert first["StepStatus"] == "Succeeded"
    assert first["Metadata"]["Callback"]["OutputParameters"] == outputs
    with refused("ConflictException", "not running"):
        callbacks.answer("first")
    assert callbacks.answer("second") == "Succeeded"


def test_a_failed_callback_fails_its_execution_and_alone_is_retried(sm):
    callbacks = Callbacks(sm)
    callbacks.answer("first")
    assert callbacks.answer("second", "Failure", FailureReason="not approved") == "Failed"
    assert callbacks.step("second")["FailureReason"] == "not approved"
    assert "FailureReason" not in callbacks.step("first")
    spent = callbacks.token("second")
    callbacks.run.do("retry")
    assert callbacks.run.settled().status == "Executing"
    with refused("ResourceNotFound", spent):
        sm.call("SendPipelineExecutionStepSuccess", CallbackToken=spent)
    assert callbacks.answer("second") == "Succeeded"


def test_an_execution_stops_only_once_its_callbacks_are_answered(sm):
    callbacks = Callbacks(sm)
    callbacks.run.do("stop")
    assert callbacks.run.settled().status == "Stopping"
    assert callbacks.answer("first", "Failure") == "Stopping"
    assert callbacks.answer("second") == "Stopped"


@pytest.mark.parametrize("status", ["Succeeded", "Executing"])
def test_a_scripted_execution_takes_no_notice_of_callbacks(sm, status):
    sm.script("PipelineExecution", "create", {"status": status})
    callbacks = Callbacks(sm)
    if status == "Executing":
        callbacks.answer("first")
        callbacks.answer("second")
    assert callbacks.run.status == status
