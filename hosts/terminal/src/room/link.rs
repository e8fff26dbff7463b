//! The WebSocket to a room, on a thread that keeps trying until the server is back.

use parlor_core::{Invalid, text};
use parlor_rooms::token;
use std::error::Error;
use std::io::ErrorKind;
use std::net::{TcpStream, ToSocketAddrs};
use std::sync::mpsc::{self, Receiver, Sender, TryRecvError};
use std::thread;
use std::time::{Duration, Instant};
use tungstenite::Message;
use tungstenite::http::Uri;

const CONNECTING: Duration = Duration::from_secs(5);
const RETRY: Duration = Duration::from_millis(500);
/// How long a move may wait while the socket is being read.
const TURN: Duration = Duration::from_millis(10);
/// The server pings every 15 seconds.
const SILENCE: Duration = Duration::from_secs(40);

pub(super) enum Signal {
    Opened,
    Message(String),
    Closed(String),
}

pub(super) struct Link {
    /// A message, or with none a wish for a new connection.
    orders: Sender<Option<String>>,
    signals: Receiver<Signal>,
}

/// A room's link in its usual form. For a new room, `typed` is the server's address.
pub(super) fn room_address(typed: &str, is_new: bool) -> Result<String, Invalid> {
    let bare = typed.trim().split(['#', '?']).next().unwrap_or_default().trim_end_matches('/');
    let address = match bare.split_once("://") {
        Some(("http" | "ws", rest)) => format!("http://{rest}"),
        Some(("https" | "wss", rest)) => format!("https://{rest}"),
        Some(_) => return Err(Invalid::new(format!("{} is no http or https link", text::quote(typed)))),
        None => format!("http://{bare}"),
    };
    match address.rsplit_once("/rooms/").filter(|(_, id)| token::is_room_id(id)) {
        Some(_) => Ok(address),
        None if is_new => Ok(format!("{}/rooms/{}", address.trim_end_matches("/rooms"), token::room_id())),
        None => Err(Invalid::new(format!("{} is no room's link; --new GAME makes a room there", text::quote(typed)))),
    }
}

impl Link {
    pub fn open(address: &str, wake: impl Fn() + Send + 'static) -> Self {
        let ((orders, outgoing), (incoming, signals)) = (mpsc::channel(), mpsc::channel());
        let address = address.replacen("http", "ws", 1);
        thread::spawn(move || {
            let signal = |signal| incoming.send(signal).inspect(|()| wake()).is_ok();
            while let Err(cause) = converse(&address, &outgoing, &signal)
                && signal(Signal::Closed(cause.to_string()))
            {
                thread::sleep(RETRY);
            }
        });
        Self { orders, signals }
    }

    pub fn send(&self, message: String) {
        let _ = self.orders.send(Some(message));
    }

    pub fn reconnect(&self) {
        let _ = self.orders.send(None);
    }

    pub fn next(&self) -> Option<Signal> {
        self.signals.try_recv().ok()
    }

    pub fn wait(&self) -> Signal {
        self.signals
            .recv_timeout(3 * CONNECTING)
            .unwrap_or_else(|_| Signal::Closed("the server does not answer".into()))
    }
}

fn connect(uri: &Uri) -> Result<TcpStream, Box<dyn Error>> {
    let host = uri.host().ok_or("the link names no server")?.trim_matches(['[', ']']);
    let port = uri.port_u16().unwrap_or(if uri.scheme_str() == Some("wss") { 443 } else { 80 });
    let mut outcome = Err(ErrorKind::NotFound.into());
    for address in (host, port).to_socket_addrs()? {
        outcome = outcome.or_else(|_| TcpStream::connect_timeout(&address, CONNECTING));
    }
    Ok(outcome?)
}

/// One connection. It ends without an error only when the visit has.
fn converse(
    address: &str,
    outgoing: &Receiver<Option<String>>,
    signal: &dyn Fn(Signal) -> bool,
) -> Result<(), Box<dyn Error>> {
    let stream = connect(&address.parse()?)?;
    stream.set_nodelay(true)?;
    stream.set_read_timeout(Some(CONNECTING))?;
    stream.set_write_timeout(Some(CONNECTING))?;
    let (mut socket, _) = tungstenite::client_tls(address, stream.try_clone()?).map_err(|error| error.to_string())?;
    stream.set_read_timeout(Some(TURN))?;
    // What was meant for the last connection is asked again on this one.
    outgoing.try_iter().for_each(drop);
    signal(Signal::Opened);
    let mut heard = Instant::now();
    while heard.elapsed() < SILENCE {
        match outgoing.try_recv() {
            Ok(Some(message)) => socket.send(Message::text(message))?,
            Ok(None) => return Err("the server cannot use its database".into()),
            Err(TryRecvError::Disconnected) => return Ok(socket.close(None)?),
            Err(TryRecvError::Empty) => match socket.read() {
                Ok(message) => {
                    heard = Instant::now();
                    if let Message::Text(text) = message {
                        signal(Signal::Message(text.as_str().into()));
                    }
                }
                Err(tungstenite::Error::Io(error)) if is_pause(error.kind()) => {}
                Err(error) => return Err(error.into()),
            },
        }
    }
    Err("the server has gone silent".into())
}

fn is_pause(kind: ErrorKind) -> bool {
    matches!(kind, ErrorKind::WouldBlock | ErrorKind::TimedOut | ErrorKind::Interrupted)
}

#[test]
fn a_pasted_link_may_be_untidy() {
    let room = "http://games.example:7276/rooms/abcdefghijklmnop";
    for typed in [room, &format!(" {room}/ "), &room[7..], &room.replace("http", "ws"), &format!("{room}?from=chat#x")]
    {
        assert_eq!(room_address(typed, false).unwrap(), room);
    }
    assert!(room_address("games.example", false).unwrap_err().to_string().contains("--new GAME"));
    assert!(room_address("https://games.example/rooms/", true).unwrap().starts_with("https://games.example/rooms/"));
}
