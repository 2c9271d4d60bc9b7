#include "cli/commands.hpp"

int main(int argc, char** argv) { return hearsay::cli::dispatch({argv + 1, argv + argc}); }
