// For each op, MLIR's parser formats a note that only LLVM's crash handler would print. That is a
// tenth of its work. A program that is linked with `--wrap` of this constructor gets empty notes.
extern "C" {
void __real__ZN4llvm22PrettyStackTraceFormatC1EPKcz(void *note, const char *format, ...);

void __wrap__ZN4llvm22PrettyStackTraceFormatC1EPKcz(void *note, const char *, ...) {
  __real__ZN4llvm22PrettyStackTraceFormatC1EPKcz(note, "");
}
}
