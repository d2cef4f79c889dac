// Parses nested lists, of which some are wrong and throw through destructors.

#include <cstdio>
#include <cstdlib>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

struct SyntaxError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

static unsigned parse(std::string_view &Text) {
  if (Text.empty())
    throw SyntaxError("the text ends too soon");
  char First = Text.front();
  Text.remove_prefix(1);
  if (First >= '0' && First <= '9')
    return First - '0';
  if (First != '(')
    throw std::invalid_argument(std::string("stray character ") + First);
  std::vector<unsigned> Items;
  while (Text.empty() || Text.front() != ')')
    Items.push_back(parse(Text));
  Text.remove_prefix(1);
  return Items.size() + (Items.empty() ? 0 : Items.back());
}

int main(int, char **Argv) {
  const std::string Inputs[] = {"(1(23(456)7)(8(9)))", "((1)(2)(3)((4)))",
                                "(12(3(4(5x))))", "(((((((1)))))))", "(1(2(3"};
  unsigned Digest = 0;
  for (int Round = std::atoi(Argv[1]); Round; --Round) {
    std::string_view Text = Inputs[Round % 5];
    try {
      Digest = Digest * 31 + parse(Text);
    } catch (const SyntaxError &) {
      Digest += 1;
    } catch (const std::exception &Error) {
      Digest += Error.what()[16];
    }
  }
  std::printf("%u\n", Digest);
}
