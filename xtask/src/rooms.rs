//! A load test of `parlor serve` on loopback: many timed games of chess, with moves at a steady rate.

use crate::{cargo, succeed, target_folder};
use anyhow::{Context, bail};
use futures_util::{SinkExt, StreamExt};
use serde_json::{Value, json};
use std::io::{BufRead, BufReader};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, UNIX_EPOCH};
use tokio::net::TcpStream;
use tokio::time::{Instant, sleep_until};
use tokio_tungstenite::WebSocketStream;
use tokio_tungstenite::tungstenite::Message;
use tokio_tungstenite::tungstenite::protocol::WebSocketConfig;

/// Morphy's game at the opera.
const MOVES: &str = "e4 e5 Nf3 d6 d4 Bg4 dxe5 Bxf3 Qxf3 dxe5 Bc4 Nf6 Qb3 Qe7 Nc3 c6 Bg5 b5 Nxb5 cxb5 Bxb5+ Nbd7 O-O-O \
    Rd8 Rxd7 Rxd7 Rd1 Qe6 Bxd7+ Nxd7 Qb8+ Nxb8 Rd8#";

#[derive(clap::Args)]
pub struct Arguments {
    /// How many games, each with two connections
    #[arg(long, default_value_t = 5000, value_parser = clap::value_parser!(u32).range(1..=50_000))]
    games: u32,
    /// The moves a second, in all games together
    #[arg(long, default_value_t = 1000, value_parser = clap::value_parser!(u32).range(1..))]
    rate: u32,
    /// The moves in each game
    #[arg(long, default_value_t = 12, value_parser = clap::value_parser!(u32).range(1..=33))]
    plies: u32,
    /// Have the server run each guest's board, as it does for a page
    #[arg(long)]
    scenes: bool,
    /// A PostgreSQL for two servers to share, with each game's players at different ones
    #[arg(long, value_name = "URL")]
    database: Option<String>,
    /// The program [default: a release build]
    #[arg(long, value_name = "FILE")]
    program: Option<PathBuf>,
}

struct Server(Child, u16);

impl Server {
    fn start(mut command: Command) -> anyhow::Result<Self> {
        let mut server = Self(command.stdout(Stdio::piped()).spawn()?, 0);
        let address =
            BufReader::new(server.0.stdout.take().context("no output")?).lines().next().context("no address")??;
        server.1 = address.trim_end_matches('/').rsplit(':').next().unwrap_or_default().parse()?;
        Ok(server)
    }

    /// Linux's record of the most memory that it has held.
    fn peak_memory(&self) -> Option<String> {
        let status = std::fs::read_to_string(format!("/proc/{}/status", self.0.id())).ok()?;
        let kilobytes: u64 = status.split("VmHWM:").nth(1)?.split_whitespace().next()?.parse().ok()?;
        Some(format!("{} MB", kilobytes * 1024 / 1_000_000))
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = (self.0.kill(), self.0.wait());
    }
}

type Socket = WebSocketStream<TcpStream>;

async fn send(socket: &mut Socket, method: &str, params: Value) -> anyhow::Result<()> {
    Ok(socket
        .send(Message::text(json!({ "jsonrpc": "2.0", "id": 1, "method": method, "params": params }).to_string()))
        .await?)
}

/// Reads up to the message that has these words.
async fn until(socket: &mut Socket, words: &str) -> anyhow::Result<()> {
    loop {
        match socket.next().await.context("the server closed a connection")?? {
            Message::Text(text) if text.contains("\"error\"") => bail!("{text}"),
            Message::Text(text) if text.contains(words) => return Ok(()),
            _ => {}
        }
    }
}

async fn seat(port: u16, room: &str, method: &str, params: Value) -> anyhow::Result<Socket> {
    let (stream, lean) =
        (TcpStream::connect(("127.0.0.1", port)).await?, WebSocketConfig::default().read_buffer_size(1024));
    stream.set_nodelay(true)?;
    let address = format!("ws://127.0.0.1:{port}/rooms/{room}");
    let (mut socket, _) = tokio_tungstenite::client_async_with_config(address, stream, Some(lean)).await?;
    send(&mut socket, method, params).await?;
    until(&mut socket, "\"result\"").await.map(|()| socket)
}

/// Each move's time counts from when it was due, so a server that falls behind cannot hide it.
async fn play(
    mut seats: [Socket; 2],
    first: Instant,
    gap: Duration,
    (plies, scenes): (u32, bool),
) -> anyhow::Result<(Vec<Duration>, [Socket; 2])> {
    let mut times = Vec::new();
    for (ply, mv) in (0..plies).zip(MOVES.split_whitespace()) {
        let ([mover, other], due) = (&mut seats, first + gap * ply);
        sleep_until(due).await;
        send(mover, "play", json!({ "move": mv, "ply": ply })).await?;
        let heard = async {
            until(other, &format!("\"ply\":{ply},")).await?;
            if scenes {
                until(other, "\"event\":\"scene\"").await?;
            }
            Ok(due.elapsed())
        };
        times.push(tokio::try_join!(heard, until(mover, "\"result\""))?.0);
        seats.reverse();
    }
    Ok((times, seats))
}

async fn load(ports: [u16; 2], arguments: &Arguments) -> anyhow::Result<Vec<Duration>> {
    let stamp = UNIX_EPOCH.elapsed()?.as_millis();
    let open = async |game: u32| {
        let (room, terms) =
            (format!("load-{stamp}-{game}"), json!({ "game": "chess", "properties": { "minutes": 60 } }));
        let [one, other] = [game, game + 1].map(|index| ports[index as usize % 2]);
        let mut seats = [seat(one, &room, "create", terms).await?, seat(other, &room, "join", json!({})).await?];
        for socket in seats.iter_mut().filter(|_| arguments.scenes) {
            send(socket, "follow", json!({ "scenes": true })).await?;
            until(socket, "\"result\"").await?;
        }
        anyhow::Ok(seats)
    };
    let games: Vec<_> = futures_util::stream::iter(0..arguments.games).map(open).buffer_unordered(100).collect().await;
    let (start, spacing) = (Instant::now() + Duration::from_secs(1), Duration::from_secs(1) / arguments.rate);
    let mut tasks = Vec::new();
    for (index, seats) in (0..).zip(games) {
        let (first, gap) = (start + spacing * index, spacing * arguments.games);
        tasks.push(tokio::spawn(play(seats?, first, gap, (arguments.plies, arguments.scenes))));
    }
    // Every connection stays open until the last game is done.
    let (mut times, mut sockets) = (Vec::new(), Vec::new());
    for task in tasks {
        let (own, seats) = task.await??;
        times.extend(own);
        sockets.push(seats);
    }
    Ok(times)
}

pub fn run(arguments: &Arguments) -> anyhow::Result<()> {
    if arguments.program.is_none() {
        succeed(cargo().args(["build", "--release"]))?;
    }
    rlimit::increase_nofile_limit(2 * u64::from(arguments.games) + 100)?;
    // The system's temporary folder may be in memory, where a commit costs nothing.
    let home = tempfile::tempdir_in(target_folder())?;
    let start = |_| {
        let mut command = Command::new(arguments.program.clone().unwrap_or(target_folder().join("release/parlor")));
        command.args(["serve", "--port", "0", "--log", "warn"]).env("PARLOR_HOME", home.path());
        command.env("PARLOR_DATABASE", arguments.database.as_deref().unwrap_or_default());
        Server::start(command)
    };
    let servers = (0..1 + usize::from(arguments.database.is_some())).map(start).collect::<Result<Vec<_>, _>>()?;
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    let mut times = runtime.block_on(load([servers[0].1, servers[servers.len() - 1].1], arguments))?;
    times.sort();
    let [median, slow, slowest] = [50, 99, 100].map(|percent| times[(times.len() * percent).div_ceil(100) - 1]);
    let memory: Vec<_> = servers.iter().filter_map(Server::peak_memory).collect();
    println!("{} moves: median {median:.1?}, 99th percentile {slow:.1?}, slowest {slowest:.1?}", times.len());
    println!("peak memory: {}", memory.join(" and "));
    Ok(())
}
