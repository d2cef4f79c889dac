// Gives the compiler everyday C++: hierarchies, exceptions, lambdas, strings,
// streams and containers. It is compiled and never run.

#include <algorithm>
#include <chrono>
#include <deque>
#include <functional>
#include <iomanip>
#include <iostream>
#include <list>
#include <map>
#include <memory>
#include <mutex>
#include <numeric>
#include <optional>
#include <set>
#include <sstream>
#include <string>
#include <unordered_map>
#include <variant>
#include <vector>

namespace sheet {

struct Error : std::runtime_error {
  Error(const std::string &What, std::size_t Column)
      : runtime_error(What + " at column " + std::to_string(Column)) {}
};

using Value = std::variant<std::monostate, double, std::string>;

template <typename... Cases> struct Overloaded : Cases... {
  using Cases::operator()...;
};
template <typename... Cases> Overloaded(Cases...) -> Overloaded<Cases...>;

std::string show(const Value &Shown) {
  std::ostringstream Out;
  std::visit(
      Overloaded{[&](std::monostate) { Out << "empty"; },
                 [&](double Number) { Out << std::setprecision(4) << Number; },
                 [&](const auto &Text) { Out << std::quoted(Text); }},
      Shown);
  return Out.str();
}

class Sheet;

struct Printable {
  virtual ~Printable() = default;
  virtual void print(std::ostream &Out) const { Out << typeid(*this).name(); }
  friend std::ostream &operator<<(std::ostream &Out, const Printable &Self) {
    Self.print(Out);
    return Out;
  }
};

struct Formula : virtual Printable {
  virtual Value evaluate(Sheet &Cells) const = 0;
};

struct Dependent : virtual Printable {
  std::set<std::string> Inputs;
};

class Sheet : public std::enable_shared_from_this<Sheet> {
public:
  using Listener = std::function<void(const std::string &, const Value &)>;

  void set(const std::string &Name, std::string_view Text);
  Value get(const std::string &Name);
  void listen(Listener Added) { Listeners.push_back(std::move(Added)); }
  std::vector<std::pair<std::string, double>> ranking();

private:
  std::map<std::string, std::shared_ptr<Formula>> Formulas;
  std::unordered_map<std::string, Value> Cache;
  std::list<Listener> Listeners;
  std::deque<std::string> History;
  std::recursive_mutex Lock;
};

namespace {
struct Literal final : Formula {
  explicit Literal(Value Held) : Held(std::move(Held)) {}
  Value evaluate(Sheet &) const override { return Held; }
  void print(std::ostream &Out) const override { Out << show(Held); }

  Value Held;
};

template <typename Operator> struct Fold final : Formula, Dependent {
  Value evaluate(Sheet &Cells) const override {
    return std::accumulate(Inputs.begin(), Inputs.end(), 1.0,
                           [&](double Sum, const std::string &Name) {
                             return Operator()(
                                 Sum, std::get<double>(Cells.get(Name)));
                           });
  }
};

template <typename Operator>
std::unique_ptr<Formula> parseFold(std::string_view Text) {
  auto Made = std::make_unique<Fold<Operator>>();
  std::istringstream Words{std::string(Text.substr(1))};
  for (std::string Word; std::getline(Words, Word, ',');)
    if (!Made->Inputs.insert(Word).second)
      throw Error("a second " + Word, Words.tellg());
  return Made;
}

std::optional<double> parseNumber(std::string_view Text) noexcept {
  try {
    return std::stod(std::string(Text));
  } catch (...) {
    return std::nullopt;
  }
}

const std::map<char, std::unique_ptr<Formula> (*)(std::string_view)> Parsers = {
    {'+', parseFold<std::plus<>>}, {'*', parseFold<std::multiplies<double>>}};
} // namespace

void Sheet::set(const std::string &Name, std::string_view Text) {
  std::lock_guard Guard(Lock);
  if (auto Found = Parsers.find(Text.at(0)); Found != Parsers.end())
    Formulas[Name] = Found->second(Text);
  else if (std::optional<double> Number = parseNumber(Text))
    Formulas[Name] = std::make_shared<Literal>(*Number);
  else
    Formulas[Name] = std::make_shared<Literal>(std::string(Text));
  for (const auto &[Other, Each] : Formulas)
    if (auto *User = dynamic_cast<const Dependent *>(Each.get()))
      if (User->Inputs.count(Name))
        Cache.erase(Other);
  History.push_front(Name);
  for (const Listener &Notify : Listeners)
    Notify(Name, get(Name));
}

Value Sheet::get(const std::string &Name) try {
  auto [Slot, IsNew] = Cache.try_emplace(Name);
  Value &Cached = Slot->second;
  return IsNew ? Cached = Formulas.at(Name)->evaluate(*this) : Cached;
} catch (const std::bad_variant_access &) {
  std::throw_with_nested(Error(Name + " needs numbers", 0));
}

std::vector<std::pair<std::string, double>> Sheet::ranking() {
  std::vector<std::pair<std::string, double>> Ranks;
  for (const auto &[Name, Held] : Cache)
    if (const double *Number = std::get_if<double>(&Held))
      Ranks.emplace_back(Name, *Number);
  std::sort(Ranks.begin(), Ranks.end(), [](const auto &A, const auto &B) {
    return std::tie(B.second, A.first) < std::tie(A.second, B.first);
  });
  return Ranks;
}

} // namespace sheet

int main() {
  using namespace std::chrono;
  static auto Cells = std::make_shared<sheet::Sheet>();
  Cells->listen([Start = steady_clock::now()](auto &Name, auto &Held) {
    std::cout << std::setw(8) << Name << sheet::show(Held) << " after "
              << (steady_clock::now() - Start) / 1ms << std::endl;
  });
  for (std::string Name, Text; std::cin >> Name >> Text;)
    Cells->set(Name, Text);
  return Cells->ranking().empty();
}
