#pragma once

#include <memory>
#include <vector>

#include "protocol/model.hpp"

namespace squall {

// Reads models/api/index.json.
std::vector<ServiceName> load_service_names();

// Reads models/api/SERVICE.json with models/patches/SERVICE.json laid over it.
std::unique_ptr<ServiceModel> load_model(const ServiceName& service);

// From a document in that format. Throws std::runtime_error if it does not hold together.
std::unique_ptr<ServiceModel> build_model(const ServiceName& service, const Value& document);

}  // namespace squall
