// Work that MLIR's parser does for each op, and that has no switch. A program skips it if it is
// linked with `--wrap` of these functions.
#include "internal.h"

extern "C" {
// A note that only LLVM's crash handler would print, and a tenth of the parser's time.
void __real__ZN4llvm22PrettyStackTraceFormatC1EPKcz(void *note, const char *format, ...);
void __wrap__ZN4llvm22PrettyStackTraceFormatC1EPKcz(void *note, const char *, ...) {
  __real__ZN4llvm22PrettyStackTraceFormatC1EPKcz(note, "");
}

// The op's line and column, and a quarter of the parser's time.
MlirLocation __real__ZN4mlir5Lexer24getEncodedSourceLocationEN4llvm5SMLocE(void *lexer, const char *at);
MlirLocation __wrap__ZN4mlir5Lexer24getEncodedSourceLocationEN4llvm5SMLocE(void *lexer, const char *at) {
  return shale::everywhere.ptr ? shale::everywhere
                               : __real__ZN4mlir5Lexer24getEncodedSourceLocationEN4llvm5SMLocE(lexer, at);
}
}
