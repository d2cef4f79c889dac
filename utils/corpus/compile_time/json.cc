// A shop's order service, as a user of nlohmann/json writes one. The benchmark
// times its compilation, and does not run it.

#include <nlohmann/json.hpp>

#include <fstream>
#include <iomanip>
#include <iostream>
#include <map>
#include <string>
#include <vector>

using nlohmann::json;

namespace shop {

enum class State { Open, Paid, Shipped };
NLOHMANN_JSON_SERIALIZE_ENUM(State, {{State::Open, "open"},
                                     {State::Paid, "paid"},
                                     {State::Shipped, "shipped"}})

struct Item {
  std::string Name;
  unsigned Count;
  double Price;
};
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Item, Name, Count, Price)

struct Order {
  long Number;
  State Progress;
  std::vector<Item> Items;
  std::map<std::string, std::string> Address;
};
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Order, Number, Progress, Items, Address)

json loadSettings(const std::string &Path) {
  json Settings = {{"currency", "EUR"},
                   {"tax", {{"rate", 0.19}, {"included", true}}},
                   {"carriers", {"post", "courier"}}};
  std::ifstream File(Path);
  Settings.merge_patch(json::parse(File));
  return Settings;
}

json summarize(const std::vector<Order> &Orders, const json &Settings) {
  double Rate = Settings.at("/tax/rate"_json_pointer);
  json Summary = json::array();
  for (const Order &Each : Orders) {
    double Total = 0;
    for (const Item &Line : Each.Items)
      Total += Line.Count * Line.Price;
    Summary.push_back({{"order", Each},
                       {"total", Total * (1 + Rate)},
                       {"currency", Settings.value("currency", "EUR")}});
  }
  return Summary;
}

/// Applies a client's edits, and returns what changed, packed for the journal.
std::vector<std::uint8_t> amend(Order &Target, const std::string &Edits) {
  json Before = Target;
  json After = Before.patch(json::parse(Edits));
  After.get_to(Target);
  return json::to_cbor(json::diff(Before, After));
}

} // namespace shop

int main(int, char **Argv) try {
  json Settings = shop::loadSettings(Argv[1]);
  std::ifstream File(Argv[2]);
  auto Orders = json::parse(File).get<std::vector<shop::Order>>();
  std::cout << std::setw(2) << shop::summarize(Orders, Settings) << '\n';
} catch (const json::exception &Error) {
  std::cerr << Error.what() << '\n';
  return 1;
}
