# What SageMaker fills in where a request is silent: family, then path, then value.
# A default applies only if the structure that holds it is there. `*` is every item of a list.
Algorithm:
  CertifyForMarketplace: false
  TrainingSpecification.SupportsDistributedTraining: false
  TrainingSpecification.TrainingChannels.*.IsRequired: false
  TrainingSpecification.SupportedHyperParameters.*.IsRequired: false
  TrainingSpecification.SupportedHyperParameters.*.IsTunable: false
AppImageConfig:
  KernelGatewayImageConfig.FileSystemConfig.MountPath: /home/sagemaker-user
  KernelGatewayImageConfig.FileSystemConfig.DefaultUid: 1000
  KernelGatewayImageConfig.FileSystemConfig.DefaultGid: 100
DataQualityJobDefinition:
  DataQualityJobInput.EndpointInput.S3InputMode: File
  DataQualityJobInput.EndpointInput.S3DataDistributionType: FullyReplicated
  DataQualityJobInput.BatchTransformInput.S3InputMode: File
  DataQualityJobInput.BatchTransformInput.S3DataDistributionType: FullyReplicated
  DataQualityJobOutputConfig.MonitoringOutputs.*.S3Output.S3UploadMode: EndOfJob
  StoppingCondition: {MaxRuntimeInSeconds: 3600}
Domain:
  AppNetworkAccessType: PublicInternetOnly
  HomeEfsFileSystemCreation: Enabled
  TagPropagation: DISABLED
  DefaultUserSettings.DefaultLandingUri: "studio::"
  DefaultUserSettings.StudioWebPortal: ENABLED
  DefaultUserSettings.SharingSettings.NotebookOutputOption: Disabled
  DefaultUserSettings.SpaceStorageSettings: {}
  DefaultUserSettings.SpaceStorageSettings.DefaultEbsStorageSettings:
    {DefaultEbsVolumeSizeInGb: 5, MaximumEbsVolumeSizeInGb: 100}
EndpointConfig:
  EnableNetworkIsolation: false
  DataCaptureConfig.EnableCapture: true
  ProductionVariants.*.InitialVariantWeight: 1
  ShadowProductionVariants.*.InitialVariantWeight: 1
FeatureGroup:
  OnlineStoreConfig.EnableOnlineStore: false
  OfflineStoreConfig.DisableGlueTableCreation: false
  ThroughputConfig: {ThroughputMode: OnDemand}
FlowDefinition:
  HumanLoopConfig.TaskTimeLimitInSeconds: 3600
HyperParameterTuningJob:
  HyperParameterTuningJobConfig.TrainingJobEarlyStoppingType: "Off"
  TrainingJobDefinition.EnableInterContainerTrafficEncryption: false
  TrainingJobDefinition.EnableManagedSpotTraining: false
  TrainingJobDefinition.EnableNetworkIsolation: false
  TrainingJobDefinitions.*.EnableInterContainerTrafficEncryption: false
  TrainingJobDefinitions.*.EnableManagedSpotTraining: false
  TrainingJobDefinitions.*.EnableNetworkIsolation: false
  ObjectiveStatusCounters: {Succeeded: 0, Pending: 0, Failed: 0}
  TrainingJobStatusCounters:
    {Completed: 0, InProgress: 0, RetryableError: 0, NonRetryableError: 0, Stopped: 0}
LabelingJob:
  HumanTaskConfig.MaxConcurrentTaskCount: 1000
  HumanTaskConfig.TaskAvailabilityLifetimeInSeconds: 864000
  OutputConfig.KmsKeyId: ""
  StoppingConditions: {MaxPercentageOfInputDatasetLabeled: 100}
  LabelCounters:
    {TotalLabeled: 0, HumanLabeled: 0, MachineLabeled: 0, FailedNonRetryableError: 0, Unlabeled: 0}
MlflowApp:
  MlflowVersion: "3.4.0"
  ModelRegistrationMode: AutoModelRegistrationDisabled
  WeeklyMaintenanceWindowStart: "Sun:03:00"
MlflowTrackingServer:
  AutomaticModelRegistration: false
  MlflowVersion: "3.0.0"
  S3BucketOwnerVerification: true
  TrackingServerSize: Small
  WeeklyMaintenanceWindowStart: "Sun:03:00"
Model:
  EnableNetworkIsolation: false
  PrimaryContainer.Mode: SingleModel
  Containers.*.Mode: SingleModel
MonitoringSchedule:
  MonitoringScheduleConfig.MonitoringJobDefinition.MonitoringInputs.*.EndpointInput.S3InputMode: File
  MonitoringScheduleConfig.MonitoringJobDefinition.MonitoringInputs.*.EndpointInput.S3DataDistributionType: FullyReplicated
NotebookInstance:
  DirectInternetAccess: Enabled
  InstanceMetadataServiceConfiguration: {MinimumInstanceMetadataServiceVersion: "1"}
  IpAddressType: ipv4
  PlatformIdentifier: notebook-al2023-v1
  RootAccess: Enabled
  VolumeSizeInGB: 5
TrainingJob:
  AlgorithmSpecification.EnableSageMakerMetricsTimeSeries: false
  EnableInterContainerTrafficEncryption: false
  EnableManagedSpotTraining: false
  EnableNetworkIsolation: false
  InputDataConfig.*.CompressionType: None
  InputDataConfig.*.RecordWrapperType: None
  OutputDataConfig.CompressionType: GZIP
  OutputDataConfig.KmsKeyId: ""
  ProfilingStatus: Disabled
  StoppingCondition: {}
  StoppingCondition.MaxRuntimeInSeconds: 86400
Workforce:
  SourceIpConfig: {Cidrs: []}
Workteam:
  NotificationConfiguration: {}
  WorkerAccessConfiguration:
    S3Presign: {IamPolicyConstraints: {SourceIp: Disabled, VpcSourceIp: Disabled}}
