#include <algorithm>

#include "services/servicecatalog/launch.hpp"

namespace squall::servicecatalog {
namespace {

bool product_matches(const Record& product, Text filter, const Value& wanted) {
  if (filter == "Owner") return product["Owner"] == wanted;
  if (filter == "ProductType") return product["Type"] == wanted;
  if (filter == "SourceProductId") return product["source_product_id"] == wanted;
  return contains(lower(join(list({product["Name"], product["Owner"], product["ShortDescription"],
                                   product["Distributor"]}),
                             "\n")),
                  lower(wanted));
}

// Every filter must hold, each by any one of its values.
Records filtered_and_sorted(const Call& call, Records found) {
  for (const Member& filter : call.input["Filters"].members()) {
    std::erase_if(found, [&](const Record& product) {
      return std::none_of(filter.value.begin(), filter.value.end(), [&](const Value& wanted) {
        return product_matches(product, filter.key, wanted);
      });
    });
  }
  const Value& key = call.input["SortBy"];
  std::stable_sort(found.begin(), found.end(), [&](const Record& one, const Record& other) {
    if (key == "Title") return lower(one["Name"]) < lower(other["Name"]);
    if (key == "VersionCount") return call.count(artifacts, one) < call.count(artifacts, other);
    return one.created < other.created;
  });
  if (call.input["SortOrder"] == "DESCENDING") std::reverse(found.begin(), found.end());
  return found;
}

Value aggregation(const Records& found, Text member) {
  Value counts = object();
  for (const Record& product : found) {
    counts.set(product[member], counts[product[member]].integer() + 1);
  }
  Value entries = list();
  for (const auto& [value, count] : counts.members()) {
    entries.push(object({{"Value", value}, {"ApproximateCount", count}}));
  }
  return entries;
}

Value search_products(Call& call) {
  Records found = filtered_and_sorted(call, visible_products(call));
  std::erase_if(found, [&](const Record& product) { return launch_paths(call, product).empty(); });
  return object(
      {{"ProductViewSummaries", data_of(found)},
       {"ProductViewAggregations", object({{"Owner", aggregation(found, "Owner")},
                                           {"ProductType", aggregation(found, "Type")}})}});
}

Value search_products_as_admin(Call& call) {
  const Value& portfolio_id = call.input["PortfolioId"];
  const Records candidates = portfolio_id.is_null()
                                 ? call.list(products)
                                 : products_in(call, visible_portfolio(call, portfolio_id));
  Value views = list();
  for (const Record& product : filtered_and_sorted(call, candidates)) {
    views.push(product_view(product));
  }
  return object({{"ProductViewDetails", views}});
}

const Operations product_search_operations{
    "servicecatalog",
    {{"SearchProducts", search_products}, {"SearchProductsAsAdmin", search_products_as_admin}}};

}  // namespace
}  // namespace squall::servicecatalog
