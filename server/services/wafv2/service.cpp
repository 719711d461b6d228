#include "engine/service.hpp"

namespace squall::wafv2 {
namespace {

const Service service{{.name = "wafv2",
                       .bad_page_token_code = "WAFInvalidParameterException",
                       .tags = {.too_many_code = "WAFLimitsExceededException",
                                .invalid_code = "WAFInvalidParameterException"}}};

}  // namespace
}  // namespace squall::wafv2
