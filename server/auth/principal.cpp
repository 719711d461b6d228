#include "auth/principal.hpp"

#include "base/arn.hpp"
#include "scenario/scenario.hpp"

namespace squall {

Principal identify(const Store& /*store*/, Text access_key, Text partition) {
  Principal principal =
      default_principal(is_account_id(access_key) ? access_key : Text(default_account), partition);
  principal.access_key = access_key;
  return principal;
}

Principal default_principal(Text account, Text partition) {
  return {.account = std::string(account),
          .arn = concat("arn:", partition, ":iam::", account, ":user/squall"),
          .user_id = "AIDASQUALLDEFAULTUSER"};
}

}  // namespace squall
