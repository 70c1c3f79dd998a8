fn main() -> std::process::ExitCode {
    shale::opt::main(&shale::Toolchain::default())
}
