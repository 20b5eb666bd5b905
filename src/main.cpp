#include "cli/program.h"

int main(int argc, char** argv) { return jouseki::cli::run_program(argc, argv); }
