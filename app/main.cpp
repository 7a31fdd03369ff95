#include "tickscope/debugger.h"

int main(int argc, char** argv) { return tickscope::run_debugger(argc, argv); }
