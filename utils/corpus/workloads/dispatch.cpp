// Evaluates a tree of expressions through virtual calls, thunks and casts.

#include <cstdio>
#include <cstdlib>
#include <functional>
#include <memory>
#include <random>

struct Node {
  virtual ~Node() = default;
  virtual unsigned evaluate(unsigned X) const = 0;
};

struct Counted {
  virtual ~Counted() = default;
  virtual unsigned count() const { return 1; }
};

struct Leaf final : Counted, Node {
  explicit Leaf(unsigned Offset) : Offset(Offset) {}
  unsigned evaluate(unsigned X) const override { return X + Offset; }

  unsigned Offset;
};

template <typename Operator> struct Binary : virtual Counted, Node {
  Binary(std::unique_ptr<Node> Left, std::unique_ptr<Node> Right)
      : Left(std::move(Left)), Right(std::move(Right)) {}
  unsigned evaluate(unsigned X) const override {
    return Operator()(Left->evaluate(X), Right->evaluate(X ^ 5));
  }
  unsigned count() const override {
    return dynamic_cast<const Counted &>(*Left).count() +
           dynamic_cast<const Counted &>(*Right).count();
  }

  std::unique_ptr<Node> Left, Right;
};

static std::unique_ptr<Node> grow(std::minstd_rand &Random, int Depth) {
  if (!Depth)
    return std::make_unique<Leaf>(Random());
  std::unique_ptr<Node> Left = grow(Random, Depth - 1);
  std::unique_ptr<Node> Right = grow(Random, Depth - 1);
  if (Random() % 2)
    return std::make_unique<Binary<std::plus<>>>(std::move(Left),
                                                 std::move(Right));
  return std::make_unique<Binary<std::bit_xor<>>>(std::move(Left),
                                                  std::move(Right));
}

int main(int, char **Argv) {
  std::minstd_rand Random;
  std::unique_ptr<Node> Tree = grow(Random, 13);
  unsigned Digest = 0;
  for (int Round = std::atoi(Argv[1]); Round; --Round) {
    Digest = Tree->evaluate(Digest + Round);
    if (Round % 64 == 0)
      Digest += dynamic_cast<const Counted &>(*Tree).count();
  }
  std::printf("%u\n", Digest);
}
