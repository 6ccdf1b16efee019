//! TLS, trusting the system's roots and the certificates of `--ca-cert`.

use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, ensure};
use tokio::net::TcpStream;
use tokio_rustls::TlsConnector;
use tokio_rustls::client::TlsStream;
use tokio_rustls::rustls::client::danger::{
    HandshakeSignatureValid, ServerCertVerified, ServerCertVerifier,
};
use tokio_rustls::rustls::client::{Resumption, WebPkiServerVerifier};
use tokio_rustls::rustls::crypto::ring;
use tokio_rustls::rustls::pki_types::pem::PemObject;
use tokio_rustls::rustls::pki_types::{CertificateDer, ServerName, UnixTime};
use tokio_rustls::rustls::{
    ClientConfig, DigitallySignedStruct, Error, RootCertStore, SignatureScheme,
};

use crate::load::failure::{Failure, Kind, shown_json};
use crate::load::read_file;

const LARGEST_PEM_FILE: u64 = 4 << 20;

#[derive(Clone)]
pub(in crate::load) struct Tls {
    connector: TlsConnector,
    name: ServerName<'static>,
}

impl Tls {
    pub(in crate::load) fn new(host: &str, ca_cert: Option<&Path>) -> anyhow::Result<Self> {
        let given = match ca_cert {
            Some(path) => read_certificates(path)
                .with_context(|| format!("cannot use --ca-cert {}", path.display()))?,
            None => Vec::new(),
        };
        let mut roots = RootCertStore::empty();
        roots.add_parsable_certificates(rustls_native_certs::load_native_certs().certs);
        roots.add_parsable_certificates(given.iter().cloned());
        // rustls prefers aws-lc for its post-quantum algorithms, but that takes minutes to build,
        // and the tester sends nothing that must stay secret for years.
        #[allow(deprecated)]
        let provider = Arc::new(ring::default_provider());
        let usual = WebPkiServerVerifier::builder_with_provider(roots.into(), provider.clone())
            .build()
            .context("this system has no root certificates, so give --ca-cert")?;
        let mut config = ClientConfig::builder_with_provider(provider)
            .with_safe_default_protocol_versions()?
            .dangerous()
            .with_custom_certificate_verifier(Arc::new(Verifier { usual, given }))
            .with_no_client_auth();
        // Each connection stands for a different browser, which has no session to resume.
        config.resumption = Resumption::disabled();
        Ok(Self {
            connector: Arc::new(config).into(),
            name: ServerName::try_from(host.to_owned())
                .with_context(|| format!("{host} cannot be the name in a certificate"))?,
        })
    }

    pub(super) async fn secure(&self, stream: TcpStream) -> Result<TlsStream<TcpStream>, Failure> {
        let secured = self.connector.connect(self.name.clone(), stream).await;
        secured.map_err(|error| {
            let cause = error.get_ref().and_then(|cause| cause.downcast_ref());
            let (kind, what) = match cause {
                Some(Error::InvalidCertificate(_)) => {
                    (Kind::TlsFailed, "the certificate is not trusted")
                }
                Some(_) => (Kind::TlsFailed, "the TLS handshake failed"),
                None => (Kind::ConnectionLost, "the TLS handshake was cut off"),
            };
            Failure::new(kind, format!("{what}: {}", shown_json(&error.to_string())))
        })
    }
}

fn read_certificates(path: &Path) -> anyhow::Result<Vec<CertificateDer<'static>>> {
    let pem = read_file(path, LARGEST_PEM_FILE)?;
    let certificates = CertificateDer::pem_slice_iter(&pem).collect::<Result<Vec<_>, _>>()?;
    ensure!(!certificates.is_empty(), "it holds no PEM certificate");
    Ok(certificates)
}

/// The usual checks, except that a certificate which was itself given is accepted as it is.
///
/// `openssl req -x509` marks a self-signed certificate as an authority's, and the usual checks
/// refuse one of those from a server. The server must still prove that it has the private key.
#[derive(Debug)]
struct Verifier {
    usual: Arc<WebPkiServerVerifier>,
    given: Vec<CertificateDer<'static>>,
}

impl ServerCertVerifier for Verifier {
    fn verify_server_cert(
        &self,
        own: &CertificateDer<'_>,
        chain: &[CertificateDer<'_>],
        name: &ServerName<'_>,
        ocsp: &[u8],
        now: UnixTime,
    ) -> Result<ServerCertVerified, Error> {
        if self.given.iter().any(|given| given == own) {
            return Ok(ServerCertVerified::assertion());
        }
        self.usual.verify_server_cert(own, chain, name, ocsp, now)
    }

    fn verify_tls12_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer<'_>,
        signature: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, Error> {
        self.usual
            .verify_tls12_signature(message, certificate, signature)
    }

    fn verify_tls13_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer<'_>,
        signature: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, Error> {
        self.usual
            .verify_tls13_signature(message, certificate, signature)
    }

    fn supported_verify_schemes(&self) -> Vec<SignatureScheme> {
        self.usual.supported_verify_schemes()
    }
}
