// Windows' shells leave `*.tickrec` to the program. This has MinGW's runtime expand it, unless it is quoted.
extern "C" {
int _dowildcard = 1;  // NOLINT(readability-identifier-naming, bugprone-reserved-identifier): MinGW's name.
}
