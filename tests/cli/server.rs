use crate::support::Home;
use serde_json::{Value, json};
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::Child;
use tungstenite::Message;
use tungstenite::client::IntoClientRequest;

pub struct Server {
    child: Child,
    authority: String,
}

impl Server {
    pub fn start(home: &Home) -> Self {
        let mut child = home.command("web --port 0 --no-open").spawn().unwrap();
        let line = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let authority =
            line.strip_prefix("http://127.0.0.1:").map(|port| format!("127.0.0.1:{}", port.trim_end_matches('/')));
        Self { child, authority: authority.unwrap() }
    }

    fn status(&self, path: &str, headers: &str) -> String {
        let mut stream = TcpStream::connect(&self.authority).unwrap();
        stream.write_all(format!("GET {path} HTTP/1.1\r\n{headers}\r\nConnection: close\r\n\r\n").as_bytes()).unwrap();
        let mut response = String::new();
        stream.read_to_string(&mut response).unwrap();
        response[9..12].into()
    }

    /// Whether anything is served at this path.
    pub fn has(&self, path: &str) -> bool {
        self.status(path, &format!("Host: {}", self.authority)) != "404"
    }

    fn socket(&self, origin: &str) -> Option<tungstenite::WebSocket<TcpStream>> {
        let mut request = format!("ws://{}/rpc", self.authority).into_client_request().unwrap();
        request.headers_mut().insert("Origin", origin.parse().unwrap());
        tungstenite::client(request, TcpStream::connect(&self.authority).unwrap()).ok().map(|(socket, _)| socket)
    }
}

/// A page's end of the protocol.
pub struct Page(tungstenite::WebSocket<TcpStream>);

impl Page {
    pub fn open(server: &Server) -> Self {
        Self(server.socket(&format!("http://{}", server.authority)).unwrap())
    }

    /// A request about the page's first component, or about a `game`.
    pub fn send(&mut self, method: &str, mut params: Value) {
        if params.get("game").is_none() {
            params["component"] = 1.into();
        }
        self.0.send(Message::text(json!({ "id": 1, "method": method, "params": params }).to_string())).unwrap();
    }

    /// The next result, unless the server has gone.
    pub fn result(&mut self) -> Option<Value> {
        loop {
            let message: Value = serde_json::from_str(self.0.read().ok()?.to_text().ok()?).unwrap();
            assert!(message.get("error").is_none(), "{message}");
            if let Some(result) = message.get("result") {
                return Some(result.clone());
            }
        }
    }

    pub fn ask(&mut self, method: &str, params: Value) -> Value {
        self.send(method, params);
        self.result().unwrap()
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}

#[test]
fn only_its_own_host_and_origin_are_served() {
    let home = Home::new();
    let server = Server::start(&home);
    let own = format!("Host: {}", server.authority);
    assert_eq!([server.status("/", &own), server.status("/", &own.replace("127.0.0.1", "localhost"))], ["200"; 2]);
    assert_eq!(server.status("/../Cargo.toml", &own), "404");
    for headers in ["Host: other.example".into(), own.replace(".1:", ".1.example:"), format!("{own}\r\nOrigin: null")] {
        assert_eq!(server.status("/", &headers), "403", "{headers}");
    }
    assert!(server.socket("http://other.example").is_none() && server.socket("http://127.0.0.1:1").is_none());
}

#[test]
fn the_socket_shares_the_terminals_games_and_refuses_a_huge_message() {
    let home = Home::new();
    home.run("play hanoi --plain --disks 3", "a c\n");
    let server = Server::start(&home);
    let mut socket = server.socket(&format!("http://{}", server.authority)).unwrap();
    socket.send(Message::text(r#"{"jsonrpc":"2.0","id":1,"method":"kept","params":{"game":"hanoi"}}"#)).unwrap();
    assert!(socket.read().unwrap().to_text().unwrap().contains(r#""moves":["A C"]"#));
    // The header of a masked text frame that claims a gigabyte.
    socket.get_mut().write_all(&[[0x81, 0xff].as_slice(), &(1_u64 << 30).to_be_bytes(), &[0; 4]].concat()).unwrap();
    let Message::Close(Some(frame)) = socket.read().unwrap() else { panic!("the socket stayed open") };
    assert!(frame.reason.contains("at most 64 MB"));
}
