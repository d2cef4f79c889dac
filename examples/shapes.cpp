#include <iostream>
#include <memory>
#include <vector>

struct Shape {
  virtual ~Shape() = default;
  virtual int area() const = 0;
};

struct Rectangle : Shape {
  Rectangle(int Width, int Height) : Width(Width), Height(Height) {}
  int area() const override { return Width * Height; }

  int Width, Height;
};

int main() {
  std::vector<std::unique_ptr<Shape>> Shapes;
  Shapes.push_back(std::make_unique<Rectangle>(5, 6));
  Shapes.push_back(std::make_unique<Rectangle>(3, 4));
  int Total = 0;
  for (const auto &Each : Shapes)
    Total += Each->area();
  std::cout << "total area: " << Total << '\n';
}
