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
bool passes_product_filters(const Call& call, const Record& product) {
  return std::ranges::all_of(call.input["Filters"].members(), [&](const Member& filter) {
    return std::ranges::any_of(filter.value, [&](const Value& wanted) {
      return product_matches(product, filter.key, wanted);
    });
  });
}

Value page_of_products(const Call& call, const Records& found, const ShowItem& show) {
  const Value& key = call.input["SortBy"];
  PlacedRecords placed;
  for (const Record& product : found) {
    Value value = product.created;
    if (key == "Title") value = lower(product["Name"]);
    if (key == "VersionCount") value = call.count(artifacts, product);
    placed.emplace_back(position_by(value, product), &product);
  }
  return page_of(call, std::move(placed), call.input["SortOrder"] == "DESCENDING", show);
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
  Records found = visible_products(call);
  std::erase_if(found, [&](const Record& product) {
    return !passes_product_filters(call, product) || launch_paths(call, product).empty();
  });
  return object(
      {{"ProductViewSummaries", page_of_products(call, found, nullptr)},
       {"ProductViewAggregations", object({{"Owner", aggregation(found, "Owner")},
                                           {"ProductType", aggregation(found, "Type")}})}});
}

Value search_products_as_admin(Call& call) {
  const Value& portfolio_id = call.input["PortfolioId"];
  const auto show = [&](const Record& product) {
    return passes_product_filters(call, product) ? product_view(product) : Value();
  };
  if (portfolio_id.is_null() && !one_of(call.input["SortBy"], {"Title", "VersionCount"})) {
    RecordRange range = call.range(products);
    range.backwards = call.input["SortOrder"] == "DESCENDING";
    return object({{"ProductViewDetails", page_of(call, range, show)}});
  }
  const Records candidates = portfolio_id.is_null()
                                 ? call.list(products)
                                 : products_in(call, visible_portfolio(call, portfolio_id));
  return object({{"ProductViewDetails", page_of_products(call, candidates, show)}});
}

const Operations product_search_operations{
    "servicecatalog",
    {{"SearchProducts", search_products}, {"SearchProductsAsAdmin", search_products_as_admin}}};

}  // namespace
}  // namespace squall::servicecatalog
