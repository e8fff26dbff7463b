//! The files that a server gives out. All are in memory from the start, so no request names a path on its disk.

use axum::body::Bytes;
use parlor_host::{Catalogue, Entry, wire};
use parlor_web::Transport;
use std::collections::HashMap;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::io;
use std::path::Path;
use std::sync::OnceLock;

/// Twenty times the built site.
const MAX_SITE: u64 = 200 << 20;
/// Tells the arcade that this server has rooms, and the room's page that it has an arcade.
const MARK: &str = r#"<meta name="parlor-rooms" /></head>"#;
/// The room page's own files lie under this path, apart from the site's.
const OWN: &str = "rooms/files/";
pub(super) const ROOM_PAGE: &str = "rooms/files/room/index.html";

pub(super) struct File {
    pub bytes: Bytes,
    pub tag: String,
}

impl File {
    fn new(bytes: impl Into<Bytes>) -> Self {
        let bytes = bytes.into();
        Self { tag: format!("\"{:x}\"", BuildHasherDefault::<DefaultHasher>::new().hash_one(&bytes)), bytes }
    }
}

/// A sound is synthesised when it is first asked for.
struct Sound {
    game: Entry,
    name: &'static str,
    file: OnceLock<File>,
}

pub(super) struct Pages {
    files: HashMap<String, File>,
    sounds: HashMap<String, Sound>,
}

fn marked(page: &[u8]) -> File {
    File::new(String::from_utf8_lossy(page).replacen("</head>", MARK, 1))
}

/// Every ordinary file of the built site. Links and hidden files may lead to what the owner did not mean to publish.
fn read_site(folder: &Path) -> io::Result<HashMap<String, File>> {
    let refuse = |cause: &str| io::Error::other(format!("{}: {cause}", folder.display()));
    if !["index.html", "parlor.js"].iter().all(|name| folder.join(name).is_file()) {
        return Err(refuse("this is not Parlor's built site, which has index.html and parlor.js"));
    }
    let (mut files, mut size) = (HashMap::new(), 0);
    let is_shown = |it: &walkdir::DirEntry| it.depth() == 0 || !it.file_name().as_encoded_bytes().starts_with(b".");
    for found in walkdir::WalkDir::new(folder).into_iter().filter_entry(is_shown) {
        let found = found?;
        size += found.metadata()?.len();
        if size > MAX_SITE {
            return Err(refuse(&format!("a site has at most {} MB", MAX_SITE >> 20)));
        }
        if let Some(path) = found.path().strip_prefix(folder).ok().filter(|_| found.file_type().is_file()) {
            let (path, bytes) = (path.to_string_lossy().replace('\\', "/"), std::fs::read(found.path())?);
            files.insert(path.clone(), if path == "index.html" { marked(&bytes) } else { File::new(bytes) });
        }
    }
    Ok(files)
}

impl Pages {
    pub fn new(catalogue: &Catalogue, site: Option<&Path>) -> io::Result<Self> {
        let mut files = site.map(read_site).transpose()?.unwrap_or_default();
        let games: Vec<_> = catalogue.entries().iter().map(|entry| serde_json::json!(entry.describe())).collect();
        for (path, bytes) in parlor_web::files(&games, Transport::Socket) {
            match format!("{OWN}{path}") {
                path if path == ROOM_PAGE && site.is_some() => files.insert(path, marked(&bytes)),
                path if path == ROOM_PAGE || !path.ends_with(".html") => {
                    files.insert(path, File::new(bytes.into_owned()))
                }
                _ => None,
            };
        }
        let sounds_of = |game: &Entry| {
            let (info, game) = (game.info(), game.clone());
            let sound = move |&name| Sound { game: game.clone(), name, file: OnceLock::new() };
            info.sounds.iter().map(sound).map(move |it| (format!("{OWN}sounds/{}/{}.json", info.name, it.name), it))
        };
        Ok(Self { files, sounds: catalogue.entries().iter().flat_map(sounds_of).collect() })
    }

    pub fn get(&self, path: &str) -> Option<&File> {
        self.files.get(path).or_else(|| {
            let Sound { game, name, file } = self.sounds.get(path)?;
            let synthesise = || File::new(wire::sound(game, name).unwrap_or_default().to_string());
            Some(file.get().unwrap_or_else(|| tokio::task::block_in_place(|| file.get_or_init(synthesise))))
        })
    }
}
