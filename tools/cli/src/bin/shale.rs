// It serves MLIR and LLVM too, which allocate for every op.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    shale::driver::main(&shale::Toolchain::default())
}
