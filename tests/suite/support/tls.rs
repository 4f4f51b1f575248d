//! Certificates for the server and its clients.

use std::fs;

use rcgen::{BasicConstraints, CertificateParams, ExtendedKeyUsagePurpose, IsCa, Issuer, KeyPair};
use rsa::pkcs1::EncodeRsaPrivateKey;
use rsa::pkcs8::{EncodePrivateKey, LineEnding};
use tonic::transport::{Certificate, ClientTlsConfig, Identity};

/// Certificates as Crossplane issues them: RSA 2048 in PKCS#1, with one subject and serial number for all.
pub struct Authority {
    issuer: Issuer<'static, KeyPair>,
    pem: String,
}

fn rsa_key() -> (KeyPair, String) {
    let key = rsa::RsaPrivateKey::new(&mut rsa::rand_core::OsRng, 2048).unwrap();
    (
        KeyPair::from_pem(&key.to_pkcs8_pem(LineEnding::LF).unwrap()).unwrap(),
        key.to_pkcs1_pem(LineEnding::LF).unwrap().to_string(),
    )
}

fn template() -> CertificateParams {
    let mut template = CertificateParams::new(["localhost".to_owned()]).unwrap();
    template.serial_number = Some(2022.into());
    template
}

impl Authority {
    pub fn new() -> Self {
        let mut template = template();
        let (key, _) = rsa_key();
        template.is_ca = IsCa::Ca(BasicConstraints::Unconstrained);
        Self {
            pem: template.self_signed(&key).unwrap().pem(),
            issuer: Issuer::new(template, key),
        }
    }

    fn issue(&self, purpose: ExtendedKeyUsagePurpose) -> (String, String) {
        let mut template = template();
        let (key, pkcs1) = rsa_key();
        template.extended_key_usages = vec![purpose];
        (template.signed_by(&key, &self.issuer).unwrap().pem(), pkcs1)
    }

    pub fn server_folder(&self) -> tempfile::TempDir {
        let folder = tempfile::tempdir().unwrap();
        self.write_server_files(folder.path());
        folder
    }

    pub fn write_server_files(&self, folder: &std::path::Path) {
        let (certificate, key) = self.issue(ExtendedKeyUsagePurpose::ServerAuth);
        assert!(key.starts_with("-----BEGIN RSA PRIVATE KEY"));
        for (name, pem) in [("tls.crt", &certificate), ("tls.key", &key), ("ca.crt", &self.pem)].iter() {
            fs::write(folder.join(name), pem).unwrap();
        }
    }

    /// A client that trusts this authority, with a certificate from `signer`.
    pub fn client(&self, signer: Option<&Self>) -> ClientTlsConfig {
        let config = ClientTlsConfig::new()
            .domain_name("localhost")
            .ca_certificate(Certificate::from_pem(&self.pem));
        let Some(signer) = signer else {
            return config;
        };
        let (certificate, key) = signer.issue(ExtendedKeyUsagePurpose::ClientAuth);
        config.identity(Identity::from_pem(certificate, key))
    }
}
