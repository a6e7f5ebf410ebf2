//! Builds the HTTP clients that call servers which the user has named.

use std::net::IpAddr;
use std::time::{Duration, SystemTime};

use ureq::http::{Response, header};
use ureq::tls::{RootCerts, TlsConfig};
use url::Url;

const CONNECT_TIMEOUT: Duration = Duration::from_secs(10);

/// Parses a host as a URL spells it, such as `127.0.0.1` or `[::1]`. Returns `None` for a name.
pub(crate) fn ip_address(host: &str) -> Option<IpAddr> {
    let address = host.trim_start_matches('[').trim_end_matches(']');
    address.parse().ok()
}

/// Whether `host` is this machine.
pub(crate) fn is_loopback(host: &str) -> bool {
    host == "localhost" || ip_address(host).is_some_and(|address| address.is_loopback())
}

/// Whether requests to `url` are safe from eavesdroppers: encrypted, or kept on this machine.
pub(crate) fn is_private(url: &Url) -> bool {
    url.scheme() == "https" || url.host_str().is_some_and(is_loopback)
}

/// Builds a client for `host`. `timeout` covers a whole request and its response.
///
/// The client follows no redirect, since that could carry a credential elsewhere.
pub(crate) fn agent(host: &str, timeout: Duration) -> ureq::Agent {
    let proxy = if is_loopback(host) {
        None
    } else {
        ureq::Proxy::try_from_env()
    };
    ureq::Agent::config_builder()
        .tls_config(tls_config())
        .proxy(proxy)
        .user_agent(concat!("pathlore/", env!("CARGO_PKG_VERSION")))
        .http_status_as_error(false)
        .max_redirects(0)
        .timeout_connect(Some(CONNECT_TIMEOUT.min(timeout)))
        .timeout_global(Some(timeout))
        .build()
        .new_agent()
}

/// Trusts the certificates that the operating system trusts.
pub(crate) fn tls_config() -> TlsConfig {
    TlsConfig::builder()
        .root_certs(RootCerts::PlatformVerifier)
        .build()
}

/// Reads the `Retry-After` header, which holds a number of seconds or a date.
pub(crate) fn retry_after<B>(response: &Response<B>) -> Option<Duration> {
    let header = response.headers().get(header::RETRY_AFTER)?;
    let value = header.to_str().ok()?.trim();
    if let Ok(seconds) = value.parse() {
        return Duration::try_from_secs_f64(seconds).ok();
    }
    let date = httpdate::parse_http_date(value).ok()?;
    Some(date.duration_since(SystemTime::now()).unwrap_or_default())
}
