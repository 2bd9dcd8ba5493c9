//! The `antnest` program: the command line, with the built-in species and scenarios.

fn main() -> std::process::ExitCode {
    antnest::main(antnest::Catalogue::builtin())
}
