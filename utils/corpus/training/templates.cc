// Gives the compiler the C++ of header-only libraries: expression templates,
// traits, overloads chosen by substitution, packs and constant evaluation. It
// is compiled and never run.

#include <array>
#include <cmath>
#include <complex>
#include <string_view>
#include <tuple>
#include <type_traits>
#include <utility>
#include <valarray>

#ifdef __x86_64__
#include <immintrin.h>
#else
#include <arm_neon.h>
#endif

namespace field {

template <typename T> struct Traits;
template <typename T> struct Traits<const T> : Traits<T> {};

template <typename Derived> struct Expression {
  using Scalar = typename Traits<Derived>::Scalar;
  enum { Size = Traits<Derived>::Size, Cost = Traits<Derived>::Cost };

  const Derived &self() const { return static_cast<const Derived &>(*this); }
  Scalar sum() const { return sum(std::make_index_sequence<Size>()); }

private:
  template <std::size_t... I> Scalar sum(std::index_sequence<I...>) const {
    return (self()[I] + ...);
  }
};

template <typename T, int N> class Samples;
template <typename T, int N> struct Traits<Samples<T, N>> {
  typedef T Scalar;
  enum { Size = N, Cost = 1 };
};

template <int I, int End, bool Done = I == End> struct Unrolled {
  template <typename To, typename From>
  __attribute__((always_inline)) static void copy(To &Out, const From &In) {
    Out[I] = In[I];
    Unrolled<I + 1, End>::copy(Out, In);
  }
};
template <int I, int End> struct Unrolled<I, End, true> {
  template <typename... Ignored> static void copy(Ignored &&...) {}
};

template <typename T, int N> class Samples : public Expression<Samples<T, N>> {
public:
  template <typename Other,
            typename = std::enable_if_t<Traits<Other>::Size == N>>
  Samples(const Expression<Other> &From) {
    if constexpr (N * Traits<Other>::Cost < 40)
      Unrolled<0, N>::copy(Data, From.self());
    else
      for (int I = 0; I != N; ++I)
        Data[I] = From.self()[I];
  }
  const T &operator[](int I) const { return Data[I]; }

private:
  alignas(16) std::array<T, N> Data;
};

template <typename Function, typename... Operands> struct Mapped;
template <typename Function, typename... Operands>
struct Traits<Mapped<Function, Operands...>> {
  using Scalar = std::decay_t<
      std::invoke_result_t<Function, typename Traits<Operands>::Scalar...>>;
  enum {
    Size = (int(Traits<Operands>::Size) | ...),
    Cost = (int(Traits<Operands>::Cost) + ... + 1)
  };
};

template <typename Function, typename... Operands>
struct Mapped : Expression<Mapped<Function, Operands...>> {
  template <typename T>
  using Held = std::conditional_t<Traits<T>::Cost == 1, const T &, T>;

  Mapped(Function Apply, const Operands &...Parts)
      : Apply(Apply), Parts(Parts...) {}
  auto operator[](int I) const {
    return std::apply([&](auto &...Part) { return Apply(Part[I]...); }, Parts);
  }

  Function Apply;
  std::tuple<Held<Operands>...> Parts;
};

template <typename T, typename = void> constexpr bool IsExpression = false;
template <typename T>
constexpr bool IsExpression<T, std::void_t<decltype(&T::self)>> = true;

#define OPERATOR(Op, Functor)                                                  \
  template <typename A, typename B>                                            \
  auto operator Op(const Expression<A> &X, const Expression<B> &Y) {           \
    return Mapped(Functor(), X.self(), Y.self());                              \
  }                                                                            \
  template <typename A, typename S,                                            \
            std::enable_if_t<!IsExpression<S>, int> = 0>                       \
  auto operator Op(const Expression<A> &X, S Y) {                              \
    return Mapped([Y](auto Each) { return Each Op Y; }, X.self());             \
  }
OPERATOR(+, std::plus<>)
OPERATOR(-, std::minus<>)
OPERATOR(*, std::multiplies<>)
OPERATOR(/, std::divides<>)

template <typename T, int N>
T relax(Samples<T, N> &U, Samples<T, N> &V, int Steps, T Rate) {
  while (Steps--) {
    V = V - (U * U - V) * Rate;
    U = U + V / Rate;
  }
  return (U * V).sum();
}

#define RELAX(T, N) template T relax(Samples<T, N> &, Samples<T, N> &, int, T);
RELAX(float, 4)
RELAX(double, 3)
RELAX(double, 18)
RELAX(int, 8)
RELAX(std::complex<double>, 2)

double spread(const std::valarray<double> &X, const std::valarray<double> &W) {
  std::valarray<double> Even = X[std::slice(0, X.size() / 2, 2)];
  return std::sqrt(W * std::pow(Even - X.sum() / X.size(), 2.0)).max();
}

template <std::size_t N> constexpr std::array<unsigned, N> primes() {
  std::array<unsigned, N> Found{};
  for (unsigned Next = 2, Count = 0; Count != N; ++Next) {
    bool IsPrime = true;
    for (unsigned I = 0; IsPrime && I != Count && I * I < Next; ++I)
      IsPrime = Next % Found[I] != 0;
    if (IsPrime)
      Found[Count++] = Next;
  }
  return Found;
}

constexpr auto Primes = primes<120>();

constexpr unsigned key(std::string_view Name) {
  unsigned Key = 0;
  for (char Letter : Name)
    Key = Key * 3 + Primes[Letter % Primes.size()];
  return Key;
}
static_assert(key("cubic") != key("linear"));

int order(std::string_view Method) {
  switch (key(Method)) {
  case key("linear"):
    return 1;
  case key("cubic"):
    return 3;
  default:
    return 0;
  }
}

} // namespace field
