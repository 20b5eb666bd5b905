// A step of the build, which makes the man page or the completion for bash from its template.
//
//   write_manual TEMPLATE OUTPUT
#include <fstream>
#include <iostream>
#include <sstream>

#include "cli/manual.h"

int main(int argc, char** argv) {
  std::ostringstream text;
  if (argc == 3 && text << std::ifstream(argv[1]).rdbuf() &&
      std::ofstream(argv[2]) << jouseki::cli::fill_in(text.str()) << std::flush) {
    return 0;
  }
  std::cerr << "write_manual needs a template that it can read, and a file that it can write\n";
  return 1;
}
