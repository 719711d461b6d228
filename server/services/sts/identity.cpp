#include "engine/service.hpp"

namespace squall::sts {
namespace {

Value get_caller_identity(Call& call) {
  const Principal& caller = call.principal();
  return object({{"UserId", caller.user_id}, {"Account", caller.account}, {"Arn", caller.arn}});
}

const Operations identity_operations{"sts", {{"GetCallerIdentity", get_caller_identity}}};

}  // namespace
}  // namespace squall::sts
