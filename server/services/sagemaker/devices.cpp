#include "engine/tags.hpp"
#include "services/sagemaker/family.hpp"

namespace squall::sagemaker {
namespace {

const Family fleets{{.noun = "DeviceFleet",
                     .arn_type = "device-fleet",
                     .missing = validation("No devicefleet with name {name} found")}};

const Family devices{{.noun = "Device",
                      .key = {"DeviceFleetName", "DeviceName"},
                      .missing = validation("No device with name {name} found")}};

void set_role_alias(Call& call, Record& fleet) {
  const Value& enable = call.input["EnableIotRoleAlias"];
  if (enable.is_null()) return;
  if (enable.is_true() && !fleet.data.has("RoleArn")) {
    throw invalid("RoleArn is required when EnableIotRoleAlias is true.");
  }
  const Value alias = call.arn("iot", "rolealias/SageMakerEdge-" + fleet.id);
  fleet.data.set("IotRoleAlias", enable.is_true() ? alias : Value());
}

Value delete_device_fleet(Call& call) {
  const Record* fleet = fleets.find(call, call.input);
  if (fleet == nullptr) {
    throw invalid(concat("DeviceFleet with name ", call.input["DeviceFleetName"], " not found"));
  }
  if (call.any(devices, *fleet)) {
    throw in_use(concat("DeviceFleet ", fleet->id, " still has registered devices."));
  }
  call.erase(*fleet);
  return {};
}

// The operations on devices word a missing fleet in their own way.
const Record& fleet_of_devices(const Call& call) {
  if (const Record* fleet = fleets.find(call, call.input)) return *fleet;
  throw invalid(concat("No device fleet with name ", call.input["DeviceFleetName"], " found"));
}

const Record& registered_device(const Call& call, const Value& name) {
  const Record* device = call.find(devices, concat(fleet_of_devices(call).id, '/', name));
  if (device == nullptr) throw invalid(concat("Device with name ", name, " not found"));
  return *device;
}

Value get_device_fleet_report(Call& call) {
  const Record& fleet = fleets.get(call);
  return merged(
      fleet.data,
      object({{"ReportGenerated", call.timestamp()},
              {"DeviceStats", object({{"ConnectedDeviceCount", 0},
                                      {"RegisteredDeviceCount", call.count(devices, fleet)}})},
              {"AgentVersions", list()},
              {"ModelStats", list()}}));
}

Value register_devices(Call& call) {
  const Record& fleet = fleet_of_devices(call);
  for (const Value& given : call.input["Devices"]) {
    const Value& name = given["DeviceName"];
    Record device = call.make(devices, concat(fleet.id, '/', name));
    if (call.find(devices, device.id) != nullptr) {
      throw invalid(concat("Device ", name, " is already registered."));
    }
    device.arn = concat(fleet.arn, "/device/", name);
    device.data = merged(given, object({{"DeviceArn", device.arn},
                                        {"DeviceFleetName", fleet.id},
                                        {"RegistrationTime", call.timestamp()}}));
    add_tags(device, call.input["Tags"]);
    device.link(fleet);
    call.put(std::move(device));
  }
  return {};
}

Value describe_device(Call& call) {
  fleet_of_devices(call);
  return devices.get(call).data;
}

Value update_devices(Call& call) {
  for (const Value& given : call.input["Devices"]) {
    Record device = registered_device(call, given["DeviceName"]);
    device.data.update(given);
    call.put(std::move(device));
  }
  return {};
}

Value deregister_devices(Call& call) {
  for (const Value& name : call.input["DeviceNames"]) call.erase(registered_device(call, name));
  return {};
}

const Operations device_operations{"sagemaker",
                                   {{"CreateDeviceFleet", creates(fleets, set_role_alias)},
                                    {"DescribeDeviceFleet", describes(fleets)},
                                    {"UpdateDeviceFleet", updates(fleets, set_role_alias)},
                                    {"DeleteDeviceFleet", delete_device_fleet},
                                    {"ListDeviceFleets", lists(fleets, oldest_first)},
                                    {"GetDeviceFleetReport", get_device_fleet_report},
                                    {"RegisterDevices", register_devices},
                                    {"DescribeDevice", describe_device},
                                    {"UpdateDevices", update_devices},
                                    {"DeregisterDevices", deregister_devices},
                                    {"ListDevices", lists(devices, oldest_first)}}};

}  // namespace
}  // namespace squall::sagemaker
