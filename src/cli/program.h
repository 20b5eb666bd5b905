// The program: reads the command line, runs one command, and turns errors into an exit status.
#pragma once

namespace jouseki::cli {

int run_program(int argc, char** argv);

}  // namespace jouseki::cli
