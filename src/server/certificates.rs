//! The server's certificate, and the authority that its clients must be signed by.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result};
use tokio_rustls::TlsAcceptor;
use tokio_rustls::rustls::crypto::ring;
use tokio_rustls::rustls::pki_types::pem::PemObject;
use tokio_rustls::rustls::pki_types::{CertificateDer, PrivateKeyDer};
use tokio_rustls::rustls::server::WebPkiClientVerifier;
use tokio_rustls::rustls::{RootCertStore, ServerConfig};

/// The TLS configuration. Crossplane rotates the certificates in place, so each new connection reads the files again.
pub struct Certificates {
    folder: PathBuf,
    /// What was last read, which may be unusable.
    files: PemFiles,
    /// Built from the last files that were usable.
    acceptor: TlsAcceptor,
}

impl Certificates {
    pub fn read(folder: &Path) -> Result<Self> {
        let files = PemFiles::read(folder)?;
        Ok(Self {
            folder: folder.to_owned(),
            acceptor: files.acceptor()?,
            files,
        })
    }

    pub fn acceptor(&mut self) -> TlsAcceptor {
        if let Err(error) = self.reload() {
            tracing::warn!(error = format!("{error:#}"), "keeping the old certificates");
        }
        self.acceptor.clone()
    }

    fn reload(&mut self) -> Result<()> {
        let files = PemFiles::read(&self.folder)?;
        if files != self.files {
            self.files = files;
            self.acceptor = self.files.acceptor()?;
            tracing::info!("reloaded the certificates");
        }
        Ok(())
    }
}

#[derive(PartialEq)]
struct PemFiles {
    certificate: Vec<u8>,
    key: Vec<u8>,
    authority: Vec<u8>,
}

impl PemFiles {
    fn read(folder: &Path) -> Result<Self> {
        let read = |name| {
            let path = folder.join(name);
            std::fs::read(&path).with_context(|| format!("cannot read {}", path.display()))
        };
        Ok(Self {
            certificate: read("tls.crt")?,
            key: read("tls.key")?,
            authority: read("ca.crt")?,
        })
    }

    fn acceptor(&self) -> Result<TlsAcceptor> {
        let config = self
            .config()
            .context("cannot use the certificates; tls.crt, tls.key and ca.crt must be PEM")?;
        Ok(Arc::new(config).into())
    }

    fn config(&self) -> Result<ServerConfig> {
        let mut authorities = RootCertStore::empty();
        for authority in CertificateDer::pem_slice_iter(&self.authority) {
            authorities.add(authority?)?;
        }
        let chain = CertificateDer::pem_slice_iter(&self.certificate).collect::<Result<_, _>>()?;
        #[expect(
            deprecated,
            reason = "ring lacks post-quantum key exchange; the alternative is a second C library"
        )]
        let cryptography = Arc::new(ring::default_provider());
        let clients = WebPkiClientVerifier::builder_with_provider(authorities.into(), cryptography.clone()).build()?;
        let mut config = ServerConfig::builder_with_provider(cryptography)
            .with_safe_default_protocol_versions()?
            .with_client_cert_verifier(clients)
            .with_single_cert(chain, PrivateKeyDer::from_pem_slice(&self.key)?)?;
        config.alpn_protocols = vec![b"h2".to_vec()];
        Ok(config)
    }
}
