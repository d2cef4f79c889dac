extern "C" int printf(const char *, ...);
namespace std {
struct type_info {
  virtual ~type_info();
  const char *name;
};
} // namespace std

struct Counted {
  Counted() { ++live; }
  ~Counted() { --live; }
  static inline int live = printf("start ") - 6;
};
struct Pet {
  virtual int legs() { return 2; }
  int age = 3;
};
struct Tag {
  virtual void mark() {}
};
struct Dog : virtual Tag, Counted, Pet {
  int legs() override { return 4; }
};

static void fail(int code) {
  Counted held;
  throw code;
}

int main() {
  Dog dog;
  Tag *tag = &dog;
  Pet *pet = dynamic_cast<Pet *>(tag);
  int Pet::*field = &Pet::age;
  int (Pet::*method)() = &Pet::legs;
  int Dog::*ownField = field;
  int (Dog::*ownMethod)() = method;
  try {
    fail(static_cast<Dog *>(pet)->*ownField * 10 + (dog.*ownMethod)());
  } catch (Pet &) {
  } catch (int code) {
    printf("%s %d %d %d\n", typeid(*tag).name, code, pet->legs(), Counted::live);
  }
}
