fn main() -> std::process::ExitCode {
    function_cloudfront::main()
}
