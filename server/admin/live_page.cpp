// Serves the files of web/ that show a running server.

#include "admin/admin.hpp"
#include "base/embedded.hpp"
#include "base/text.hpp"

namespace squall {
namespace {

auto page_file(const char* name, const char* type) {
  return [name, type](const AdminCall& /*call*/) {
    return HttpResponse{
        200,
        {{"Content-Type", concat(type, "; charset=utf-8")},
         {"Content-Security-Policy", "default-src 'self'; img-src data:; frame-ancestors 'none'"},
         {"X-Content-Type-Options", "nosniff"},
         {"Cache-Control", "no-cache"}},
        embedded_file(name)};
  };
}

const AdminRoute page_route{"GET", "", page_file("live.html", "text/html")};
const AdminRoute script_route{"GET", "live.js", page_file("live.js", "text/javascript")};
const AdminRoute style_route{"GET", "page.css", page_file("page.css", "text/css")};

}  // namespace
}  // namespace squall
