//! The real binary, serving on loopback.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Command, Stdio};
use std::sync::LazyLock;
use std::thread::JoinHandle;

use serde_json::Value;
use tonic::transport::{Channel, ClientTlsConfig, Endpoint};

use super::client::{Request, Response};
use super::json::text;

pub const V1: &str = "/apiextensions.fn.proto.v1.FunctionRunnerService/RunFunction";
pub const V1BETA1: &str = "/apiextensions.fn.proto.v1beta1.FunctionRunnerService/RunFunction";

pub static RUNTIME: LazyLock<tokio::runtime::Runtime> = LazyLock::new(|| tokio::runtime::Runtime::new().unwrap());

/// `FUNCTION_BINARY` names another build to test, such as the release one.
pub fn binary() -> Command {
    let other = std::env::var_os("FUNCTION_BINARY");
    let mut command = Command::new(other.unwrap_or(env!("CARGO_BIN_EXE_function-cloudfront").into()));
    command.env_remove("TLS_SERVER_CERTS_DIR");
    command
}

pub struct Server {
    pub process: Child,
    pub address: String,
    pub metrics_address: String,
    log: Option<JoinHandle<Vec<String>>>,
}

impl Server {
    pub fn start(configure: impl FnOnce(&mut Command) -> &mut Command) -> Self {
        Self::start_from(binary(), configure)
    }

    pub fn start_from(mut command: Command, configure: impl FnOnce(&mut Command) -> &mut Command) -> Self {
        command
            .args(["--address=127.0.0.1:0", "--metrics-address=127.0.0.1:0"])
            .stderr(Stdio::piped());
        let mut process = configure(&mut command).spawn().unwrap();
        let mut lines = BufReader::new(process.stderr.take().unwrap())
            .lines()
            .map(Result::unwrap);
        let first = lines.next().unwrap();
        let first: Value = serde_json::from_str(&first).unwrap_or_else(|_| panic!("it did not start: {first}"));
        let log = Some(std::thread::spawn(move || lines.collect()));
        Self {
            process,
            address: text(&first["address"]).into(),
            metrics_address: text(&first["metrics_address"]).into(),
            log,
        }
    }

    pub fn connect(&self, tls: Option<ClientTlsConfig>) -> Result<Channel, tonic::transport::Error> {
        let endpoint = match tls {
            Some(tls) => Endpoint::from_shared(format!("https://{}", self.address))?.tls_config(tls)?,
            None => Endpoint::from_shared(format!("http://{}", self.address))?,
        };
        RUNTIME.block_on(endpoint.connect())
    }

    /// The value of one series, which is written as on the page: with its labels.
    pub fn metric(&self, series: &str) -> Option<u64> {
        let mut stream = TcpStream::connect(&self.metrics_address).unwrap();
        let mut page = String::new();
        stream.write_all(b"GET /metrics HTTP/1.0\r\n\r\n").unwrap();
        stream.read_to_string(&mut page).unwrap();
        page.lines()
            .find_map(|line| line.strip_prefix(series)?.strip_prefix(' ')?.parse().ok())
    }

    /// Sends SIGTERM, expects a clean exit, and returns the log.
    pub fn stop(mut self) -> Vec<String> {
        signal(self.process.id(), "TERM");
        assert!(self.process.wait().unwrap().success());
        self.log.take().unwrap().join().unwrap()
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        _ = self.process.kill();
        _ = self.process.wait();
    }
}

pub async fn unary<In, Out>(channel: Channel, method: &'static str, request: In) -> Result<Out, tonic::Status>
where
    In: prost::Message + 'static,
    Out: prost::Message + Default + 'static,
{
    let mut client = tonic::client::Grpc::new(channel).max_decoding_message_size(64 << 20);
    client
        .ready()
        .await
        .map_err(|error| tonic::Status::unavailable(error.to_string()))?;
    let response = client.unary(
        tonic::Request::new(request),
        method.parse().unwrap(),
        tonic_prost::ProstCodec::default(),
    );
    response.await.map(tonic::Response::into_inner)
}

pub fn call(channel: &Channel, method: &'static str, request: &Request) -> Result<Response, tonic::Status> {
    let response: Response = RUNTIME.block_on(unary(channel.clone(), method, request.clone()))?;
    assert!(
        response == request.run(),
        "the server answers differently than the library"
    );
    Ok(response)
}

pub fn signal(process: u32, name: &str) {
    let kill = format!("kill -{name} {process}");
    let status = Command::new("sh").args(["-c", &kill]).status().unwrap();
    assert!(status.success(), "{kill} failed");
}
