#pragma once

#include <memory>

#include "engine/call.hpp"
#include "services/cloudcontrol/schema.hpp"

namespace squall::cloudcontrol {

// Thrown by a handler. `code` is one of Cloud Control's HandlerErrorCode, such as "NotFound".
struct HandlerError : ApiError {
  using ApiError::ApiError;
};

// What creates, reads, updates, deletes and lists the resources of one type.
class Handlers {
 public:
  Handlers(Call& call, Schema schema) : call_(call), schema_(std::move(schema)) {}
  Handlers(const Handlers&) = delete;
  Handlers& operator=(const Handlers&) = delete;
  virtual ~Handlers() = default;

  // Adds the identifier to the model as soon as there is one: a create can fail halfway.
  virtual void create(Value& model) = 0;
  virtual Value read(Text identifier) = 0;
  virtual void update(Text identifier, const Value& wanted) = 0;
  virtual void remove(Text identifier) = 0;
  // Each model has at least the identifier. `filter` is a part of a model, or null.
  virtual Value list_models(const Value& filter) = 0;

  // The native type whose lifecycle a request has to wait for; null if there is none.
  virtual const ResourceType* awaited_type() const { return nullptr; }

  const Schema& schema() const { return schema_; }

 protected:
  Call& call() const { return call_; }
  HandlerError not_found(Text identifier) const;
  // For a resource whose model gives it no name.
  std::string new_name() const;

 private:
  Call& call_;
  Schema schema_;
};

// Those of the native API, if models/cloudcontrol maps the type; else those of its schema alone.
std::unique_ptr<Handlers> handlers_for(Call& call, const Schema& schema);
// Null if the type is not mapped.
std::unique_ptr<Handlers> native_handlers(Call& call, const Schema& schema);
std::unique_ptr<Handlers> stored_handlers(Call& call, const Schema& schema);

// Whether the model has each of the properties in `part`, with the same value.
bool includes(const Value& model, const Value& part);

}  // namespace squall::cloudcontrol
