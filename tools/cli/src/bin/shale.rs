fn main() -> std::process::ExitCode {
    shale::driver::main(&shale::Toolchain::default())
}
