#include <iostream>

#include <aglens/aglens.h>

int main(int argc, char** argv) {
  if (argc != 3) {
    std::cerr << "usage: stages FILE FUNCTION\n";
    return 2;
  }
  try {
    aglens::Conversion conversion(aglens::Module::open(argv[1]), argv[2]);
    while (conversion.nextStage()) {
      std::cout << "# " << conversion.stage() << '\n';
      for (const aglens::Step& step : conversion.steps()) {
        std::cout << "#   line " << step.origin.line << ": " << step.why << '\n';
      }
    }
    if (const auto rejection = conversion.rejection()) {
      std::cerr << rejection->message << '\n';
      return 1;
    }
    std::cout << conversion.text() << '\n';
    return 0;
  } catch (const aglens::Error& error) {
    std::cerr << error.what() << '\n';
    return 2;
  }
}
