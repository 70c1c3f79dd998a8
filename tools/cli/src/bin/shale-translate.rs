fn main() -> std::process::ExitCode {
    shale::translate::main(&shale::Toolchain::default())
}
