//! Serves the arcade and the protocol to a browser on the same machine.
//!
//! Any page that the user visits can send requests to a loopback address. So a request is refused unless its `Host`
//! is this server's own, which stops DNS rebinding, and its `Origin`, if it has one, is this server too.

mod socket;

use axum::Router;
use axum::body::Bytes;
use axum::extract::{Request, State};
use axum::http::{HeaderMap, HeaderValue, StatusCode, Uri, header};
use axum::middleware::{self, Next};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use parlor_host::{Catalogue, Host};
use parlor_web::Transport;
use std::collections::HashMap;
use std::io;
use std::net::{Ipv4Addr, TcpListener};
use std::sync::Arc;
use tokio::sync::Semaphore;

/// Each open page has one connection, and each connection has a thread.
const MAX_CONNECTIONS: usize = 64;

struct Site {
    port: u16,
    files: HashMap<String, Bytes>,
    catalogue: Catalogue,
    prepare: Box<dyn Fn(&mut Host) + Send + Sync>,
    connections: Arc<Semaphore>,
}

/// A port on 127.0.0.1 that is ready to serve.
pub struct Server {
    listener: TcpListener,
    port: u16,
}

impl Server {
    /// Takes a port, or with 0 any free one.
    pub fn bind(port: u16) -> io::Result<Self> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port))?;
        listener.set_nonblocking(true)?;
        Ok(Self { port: listener.local_addr()?.port(), listener })
    }

    /// The arcade's address.
    pub fn address(&self) -> String {
        format!("http://127.0.0.1:{}/", self.port)
    }

    /// Serves until the process ends. Each page gets a host of its own, which `prepare` can give storage.
    pub fn run(self, catalogue: Catalogue, prepare: impl Fn(&mut Host) + Send + Sync + 'static) -> io::Result<()> {
        let games: Vec<_> = catalogue.entries().iter().map(|entry| serde_json::json!(entry.describe())).collect();
        let files = parlor_web::files(&games, Transport::Socket)
            .into_iter()
            .map(|(path, bytes)| (path, Bytes::from_owner(bytes)));
        let connections = Arc::new(Semaphore::new(MAX_CONNECTIONS));
        let site = Arc::new(Site {
            port: self.port,
            files: files.collect(),
            catalogue,
            prepare: Box::new(prepare),
            connections,
        });
        let routes = Router::new().route("/rpc", get(socket::upgrade)).fallback(get(file));
        let routes = routes.layer(middleware::from_fn_with_state(Arc::clone(&site), guard)).with_state(site);
        tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(async {
            use axum::serve::ListenerExt;
            // Small messages must not wait for each other: a click's answer would come 40 ms late.
            let listener =
                tokio::net::TcpListener::from_std(self.listener)?.tap_io(|stream| drop(stream.set_nodelay(true)));
            axum::serve(listener, routes).await
        })
    }
}

fn is_own(headers: &HeaderMap, port: u16) -> bool {
    let is_here = |authority: &str| {
        let (name, named_port) = authority.rsplit_once(':').unwrap_or((authority, "80"));
        (name == "127.0.0.1" || name.eq_ignore_ascii_case("localhost")) && named_port == port.to_string()
    };
    let all_here = |name, scheme: &str| {
        headers
            .get_all(name)
            .iter()
            .all(|value| value.to_str().ok().and_then(|value| value.strip_prefix(scheme)).is_some_and(is_here))
    };
    headers.contains_key(header::HOST) && all_here(header::HOST, "") && all_here(header::ORIGIN, "http://")
}

async fn guard(State(site): State<Arc<Site>>, request: Request, next: Next) -> Response {
    if !is_own(request.headers(), site.port) {
        return (
            StatusCode::FORBIDDEN,
            format!("Parlor answers only its own pages at http://127.0.0.1:{}/\n", site.port),
        )
            .into_response();
    }
    let mut response = next.run(request).await;
    for (name, value) in [
        (header::CACHE_CONTROL, "no-cache"),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::CONTENT_SECURITY_POLICY, "frame-ancestors 'none'"),
    ] {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    response
}

async fn file(State(site): State<Arc<Site>>, uri: Uri) -> Response {
    let path = if uri.path() == "/" { "index.html" } else { uri.path().trim_start_matches('/') };
    match site.files.get(path) {
        Some(bytes) => ([(header::CONTENT_TYPE, parlor_web::media_type(path))], bytes.clone()).into_response(),
        None => (StatusCode::NOT_FOUND, "There is no such file.\n").into_response(),
    }
}
